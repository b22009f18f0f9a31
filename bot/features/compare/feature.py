"""Installs Compare, and the rival's line on the daily's end screen."""

from dataclasses import replace

from bot.features.coach.model import SECOND_CHANCE
from bot.features.compare import store, views
from bot.features.compare.service import Comparisons
from bot.features.daily.model import RANKED, day_of
from bot.game.delivery.board_extras import BoardExtras
from bot.game.kinds import STATS
from bot.game.model import Board, Player
from bot.game.views.board_parts import ButtonSlot, Extras
from bot.game.wiring import Feature, Services

FEWEST_FOR_REVIEW = 3  # who reached the position


def install(services: Services) -> None:
    comparisons = services.build(Comparisons)

    async def button(player: Player, board: Board) -> Extras | None:
        if not await comparisons.is_offered(player, board.game):
            return None
        # On the challenger's own game it takes the place of Challenge, which has been used.
        slot = ButtonSlot.OTHERS if board.kind.can_challenge else ButtonSlot.COMPARE
        return Extras(buttons={slot: views.compare_button(board.game)})

    async def after_second_chance(player: Player, board: Board) -> Extras | None:
        if board.continues and await comparisons.is_offered(player, board.continues):
            return Extras(buttons={ButtonSlot.COMPARE: views.compare_button(board.continues)})
        return None

    async def in_review(player: Player, board: Board) -> Extras | None:
        if (offer := await button(player, board)) is None:
            return None
        company = await comparisons.company(player, board.game)
        if company and company.reached >= FEWEST_FOR_REVIEW:
            return replace(offer, lines=[views.company_line(company)])
        return offer

    async def rival(player: Player, board: Board) -> Extras | None:
        found = await comparisons.rival(player, day_of(board))
        return Extras(lines=[views.rival_line(found)]) if found else None

    extras = services.get(BoardExtras)
    extras.at_end([kind for kind in services.kinds if STATS in kind.counts_for], button)
    extras.at_end([SECOND_CHANCE], after_second_chance)
    extras.at_end([RANKED], rival)
    extras.in_review(in_review)


FEATURE = Feature(install=install, tables=[store.RIVALS], wording=views.refusal)
