"""Installs races."""

from functools import partial

from bot.features.race import model, store
from bot.features.race.delivery import update_post
from bot.features.race.service.deal_pool import DealPool
from bot.features.race.service.posts import RacePosts
from bot.features.race.service.races import Races
from bot.features.race.service.results import RaceResults, after_hiding, before_erasing
from bot.features.race.views.wording import presentation, refusal, standings_button
from bot.game.ids import IdGenerator
from bot.game.service.dealer import Dealer
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services

KINDS = (model.RACE_TRY, model.CANCELLED_TRY)


def install(services: Services) -> None:
    db = services.db
    clock = services.clock
    bot = services.bot
    results = services.add(RaceResults(db, clock, services.get(Games)))
    pool = services.add(DealPool(db, services.worker))
    posts = services.add(RacePosts(db, clock))
    services.add(
        Races(
            db=db,
            clock=clock,
            ids=services.get(IdGenerator),
            results=results,
            pool=pool,
            dealer=services.get(Dealer),
            play=services.get(Play),
            members=services.get(Members),
            limit=services.get(PostLimit),
        )
    )
    services.get(Erasure).listen(before_erasing)
    services.get(Members).listen_for_hiding(after_hiding)
    screens = services.get(BoardScreens)
    screens.presentations.update(dict.fromkeys(KINDS, presentation(results.standings_for_game)))
    screens.add_button(ButtonSlot.COMPARE, KINDS, standings_button)
    bot.emptied_by_restore.append(store.DEALS)
    bot.scheduler.add("find deals for races", 5, pool.refill)
    bot.scheduler.add("end races whose time is up", 1, results.end_overdue)
    bot.scheduler.add("see which races have changed", 0.5, posts.enqueue_changed)
    bot.scheduler.add("forget old tokens", 600, posts.drop_old_tokens)
    bot.outbox_sender.register(model.EDITS, partial(update_post, results, posts), posts.on_failure)


FEATURE = Feature(install=install, tables=store.TABLES, kinds=KINDS, wording=refusal)
