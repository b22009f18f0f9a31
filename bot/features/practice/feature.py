"""Installs practice games."""

from bot.features.practice import views
from bot.features.practice.service.practice import Practice
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.build(Practice)
    services.get(BoardScreens).add_button(
        ButtonSlot.NEW_GAME, services.kinds, views.new_game_button
    )


FEATURE = Feature(install=install, wording=views.refusal)
