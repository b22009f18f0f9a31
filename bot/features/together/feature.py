from bot.features.practice.service.games import Practice
from bot.features.together import store, views
from bot.features.together.model import SHARED
from bot.features.together.service import SharedBoards
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.views.board import BoardScreens
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    core = (parts[Games], parts[Dealer], parts[Play], parts[PostLimit])
    shared = parts.add(SharedBoards(parts.db, parts.clock, parts[Practice], *core))
    parts[BoardScreens].looks[SHARED] = views.look(shared)


FEATURE = Feature(install, (store.TAPS,), (SHARED,), views.refusal)
