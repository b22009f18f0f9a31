"""Installs shared boards."""

from bot.features.practice.service.practice import Practice
from bot.features.together import store, views
from bot.features.together.model import SHARED
from bot.features.together.service import SharedBoards
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.views.board import BoardScreens
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    shared = services.add(
        SharedBoards(
            db=services.db,
            clock=services.clock,
            practice=services.get(Practice),
            games=services.get(Games),
            dealer=services.get(Dealer),
            play=services.get(Play),
            limit=services.get(PostLimit),
            members=services.get(Members),
        )
    )
    services.get(BoardScreens).presentations[SHARED] = views.presentation(shared.taps)


FEATURE = Feature(install=install, tables=(store.TAPS,), kinds=(SHARED,), wording=views.refusal)
