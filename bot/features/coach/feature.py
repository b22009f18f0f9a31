"""Installs the coach."""

from bot.features.coach import model
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.second_chances import SecondChances, record_cleared
from bot.features.coach.service.unseen_reviews import UnseenReviews
from bot.features.coach.views import second_chance
from bot.features.coach.views.hints import hint_button
from bot.features.coach.views.review import earlier_review, refusal, review_button
from bot.features.daily.model import RANKED
from bot.game.delivery.board_extras import BoardExtras
from bot.game.model import Board, Player
from bot.game.service.boards import Boards
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Endings
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import ButtonSlot, Extras
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    games = services.get(Games)
    unseen = UnseenReviews(services.db, services.clock, games)
    services.add(
        Coach(
            db=services.db,
            worker=services.worker,
            clock=services.clock,
            games=games,
            dealer=services.get(Dealer),
            play=services.get(Play),
            boards=services.get(Boards),
            unseen=unseen,
        )
    )
    screens = services.get(BoardScreens)
    screens.add_button(ButtonSlot.HINT, services.kinds, hint_button)
    reviewed_kinds = [kind for kind in services.kinds if not kind.stops_losing_moves]
    screens.add_button(ButtonSlot.REVIEW, reviewed_kinds, review_button)

    async def offer_review(player: Player, board: Board) -> Extras | None:
        game = await unseen.of(player.id)
        return earlier_review(game, board) if game and game.id != board.game else None

    services.get(BoardExtras).while_playing([RANKED], offer_review)
    services.get(BoardExtras).at_end([RANKED], offer_review)
    _install_second_chance(services)


def _install_second_chance(services: Services) -> None:
    second_chances = services.add(
        SecondChances(
            db=services.db,
            clock=services.clock,
            games=services.get(Games),
            dealer=services.get(Dealer),
            play=services.get(Play),
            boards=services.get(Boards),
        )
    )
    services.get(Endings).listen(model.CLEARED, record_cleared)
    screens = services.get(BoardScreens)
    screens.presentations[model.SECOND_CHANCE] = second_chance.SECOND_CHANCE_PRESENTATION
    screens.presentations[model.FROM_HERE] = second_chance.FROM_HERE_PRESENTATION
    screens.add_button(ButtonSlot.SECOND_CHANCE, services.kinds, second_chance.offer)

    async def ending(_: Player, board: Board) -> Extras:
        return second_chance.ending(await second_chances.loss_cleared_by(board))

    services.get(BoardExtras).at_end([model.SECOND_CHANCE], ending)


FEATURE = Feature(install=install, kinds=(model.SECOND_CHANCE, model.FROM_HERE), wording=refusal)
