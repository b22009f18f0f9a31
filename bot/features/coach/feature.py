"""Installs the coach."""

from bot.features.coach import model
from bot.features.coach.service import Coach, SecondChances, record_cleared
from bot.features.coach.views import second_chance
from bot.features.coach.views.hints import hint_button
from bot.features.coach.views.review import refusal, review_button
from bot.features.daily.model import TRIES, day_of
from bot.features.daily.service.tries import Tries
from bot.game.delivery.board_extras import BoardExtras
from bot.game.model import Board, Player
from bot.game.service.endings import Endings
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot, Extras
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.build(Coach)
    screens = services.get(BoardScreens)
    screens.add_button(ButtonSlot.HINT, services.kinds, hint_button)
    reviewed_kinds = [kind for kind in services.kinds if not kind.stops_losing_moves]
    screens.add_button(ButtonSlot.REVIEW, reviewed_kinds, review_button)
    _install_second_chance(services)


def _install_second_chance(services: Services) -> None:
    second_chances = services.build(SecondChances)
    services.get(Endings).listen(model.CLEARED, record_cleared)
    screens = services.get(BoardScreens)
    screens.presentations[model.SECOND_CHANCE] = second_chance.SECOND_CHANCE_PRESENTATION
    screens.presentations[model.FROM_HERE] = second_chance.FROM_HERE_PRESENTATION
    screens.add_button(ButtonSlot.SECOND_CHANCE, services.kinds, second_chance.offer)

    tries = services.get(Tries)

    async def ending(player: Player, board: Board) -> Extras:
        loss = await second_chances.loss_cleared_by(board)
        is_try = TRIES in loss.board.kind.counts_for
        outlook = await tries.outlook(player, day_of(board)) if is_try else None
        return second_chance.ending(loss, outlook)

    services.get(BoardExtras).at_end([model.SECOND_CHANCE], ending)


FEATURE = Feature(install=install, kinds=(model.SECOND_CHANCE, model.FROM_HERE), wording=refusal)
