from datetime import datetime
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.review import Review
from bot.engine.sight import Sight
from bot.errors import Refused
from bot.game.model import Board


class SealedReview(NamedTuple):
    """All that may be said while the deal is sealed."""

    board: Board
    fatal_move: int | None
    opens: datetime


class FullReview(NamedTuple):
    """A review, opened at one step of the player's line or the best line."""

    board: Board
    review: Review
    on_best_line: bool
    step: int  # moves made
    steps: int
    sight: Sight
    coming: tuple[Card | None, ...]  # the line's next move, if there is one
    can_retry: bool


class NoHints(Refused):
    pass


class NothingToRetry(Refused):
    pass
