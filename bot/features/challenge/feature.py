from functools import partial

from bot.features.challenge import model, store, views
from bot.features.challenge.service import Challenges
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.service.post_limit import PostLimit
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts
from bot.platform.discord.courier import Route

KINDS = (model.CHALLENGE_TRY, model.NUMBERED_TRY)


def install(parts: Parts) -> None:
    challenges = parts.add(
        Challenges(parts.db, parts.clock, parts[Games], parts[Dealer], parts[PostLimit])
    )
    parts[Endings].listen(model.SCOREBOARDS, challenges.record_score)
    parts[Erasure].listen(challenges.take_off_posts)
    parts[Erasure].listen(store.keep_spent)
    parts[BoardScreens].looks.update(dict.fromkeys(KINDS, views.LOOK))
    parts[BoardScreens].offer(Spot.FURTHER, views.challenge_button)
    route = Route(partial(views.update_post, challenges), challenges.set_back)
    parts.bot.courier.serve(model.EDITS, route)


FEATURE = Feature(install, store.TABLES, KINDS, views.refusal)
