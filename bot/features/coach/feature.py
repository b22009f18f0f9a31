"""Installs the coach."""

from bot.features.coach.service.coach import Coach
from bot.features.coach.views.hints import hint_button
from bot.features.coach.views.review import refusal, review_button
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.add(
        Coach(
            worker=services.worker,
            clock=services.clock,
            games=services.get(Games),
            dealer=services.get(Dealer),
            play=services.get(Play),
            boards=services.get(Boards),
        )
    )
    screens = services.get(BoardScreens)
    screens.add_button(ButtonSlot.HINT, services.kinds, hint_button)
    screens.add_button(ButtonSlot.REVIEW, services.kinds, review_button)


FEATURE = Feature(install=install, wording=refusal)
