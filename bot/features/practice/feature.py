"""Installs practice games."""

from bot.features.practice import views
from bot.features.practice.service.practice import Practice
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.add(
        Practice(
            db=services.db,
            clock=services.clock,
            games=services.get(Games),
            dealer=services.get(Dealer),
            play=services.get(Play),
            limit=services.get(PostLimit),
        )
    )
    services.get(BoardScreens).add_button(
        ButtonSlot.NEW_GAME, services.kinds, views.new_game_button
    )


FEATURE = Feature(install=install, wording=views.refusal)
