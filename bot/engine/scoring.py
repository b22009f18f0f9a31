"""What a play, a run and a win are worth."""

from bot.engine.deals import STOCK
from bot.engine.pyramid import PLACES

WIN_BONUS = 1000
STOCK_BONUS = 50


def card_points(run: int) -> int:
    """Points for the `run`th card of a run."""
    return 10 * min(run, 5)


def win_points(drawn: int) -> int:
    """The bonus for clearing the pyramid after `drawn` draws."""
    return WIN_BONUS + STOCK_BONUS * (STOCK - drawn)


# RUN_POINTS[n]: a whole run of n cards.
RUN_POINTS = tuple(sum(map(card_points, range(1, length + 1))) for length in range(PLACES + 1))


def is_winning(score: int) -> bool:
    """Whether a final score is a win's. Even 27 cards in one run score less than any win."""
    return score > RUN_POINTS[PLACES - 1]
