"""Installs races."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from bot.features.race import model, store, views
from bot.features.race.delivery import reply_with_result, update_post
from bot.features.race.service import RacePosts, RaceResults, Races, after_hiding, before_erasing
from bot.game.deal_pool import DealPool
from bot.game.delivery.board_extras import BoardExtras
from bot.game.model import Board, Player
from bot.game.service.erasure import Erasure
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot, Extras
from bot.game.wiring import Feature, Services
from bot.platform.timers import LOOK_AGAIN

KINDS = (model.RACE_TRY, model.CANCELLED_TRY)


def install(services: Services) -> None:
    bot = services.bot
    results = services.build(RaceResults)
    pool = services.get(DealPool)
    pool.sizes |= model.POOL_SIZES
    posts = services.build(RacePosts)
    services.build(Races)
    services.get(Erasure).listen(before_erasing)
    services.get(Members).listen_for_hiding(after_hiding)
    screens = services.get(BoardScreens)
    screens.presentations.update(dict.fromkeys(KINDS, views.PRESENTATION))
    screens.add_button(ButtonSlot.OTHERS, KINDS, views.standings_button)

    async def time_left(_: Player, board: Board) -> Extras:
        return Extras(lines=views.time_left(board))

    async def place(player: Player, board: Board) -> Extras:
        standings = None
        with suppress(model.RaceGone):
            standings = await results.standings_for_game(player.id, board.game)
        headline = views.headline(board, standings, player.id)
        waiting = views.how_the_result_comes(standings) if standings else []
        return Extras(headline=headline, lines=[*views.time_left(board), *waiting])

    services.get(BoardExtras).while_playing(KINDS, time_left)
    services.get(BoardExtras).at_end(KINDS, place)
    services.get(Play).after_tap[model.RACE_TRY] = posts.after_tap
    bot.dispatcher.add(model.ENDING, results.end_overdue, every=LOOK_AGAIN)
    bot.dispatcher.add(model.FOLLOWING, posts.enqueue_changed, every=None)
    forgetting = partial(store.drop_old_tokens, services.db, services.clock)
    bot.dispatcher.add("forget old tokens", forgetting, every=timedelta(minutes=10))
    bot.outbox_sender.register(model.EDITS, partial(update_post, results, posts), posts.on_failure)
    bot.outbox_sender.register(model.RESULTS, partial(reply_with_result, results))


FEATURE = Feature(install=install, tables=store.TABLES, kinds=KINDS, wording=views.refusal)
