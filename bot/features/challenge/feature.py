from functools import partial

from bot.features.challenge import model, store, views
from bot.features.challenge.service import Challenges
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.games import Games
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts
from bot.platform.discord.courier import Route


def install(parts: Parts) -> None:
    challenges = parts.add(Challenges(parts.db, parts.clock, parts[Games], parts[Dealer]))
    parts[Endings].listen(model.SCOREBOARDS, challenges.record_score)
    parts[Erasure].listen(challenges.take_off_posts)
    parts[BoardScreens].looks[model.CHALLENGE_TRY] = views.LOOK
    parts[BoardScreens].offer(Spot.FURTHER, views.challenge_button)
    route = Route(partial(views.update_post, challenges), challenges.set_back)
    parts.bot.courier.serve(model.EDITS, route)


FEATURE = Feature(install, store.TABLES, (model.CHALLENGE_TRY,), views.refusal)
