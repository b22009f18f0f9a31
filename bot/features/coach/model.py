from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.hints import Hint
from bot.engine.review import Review
from bot.engine.rules import Line, Move
from bot.engine.sight import Sight
from bot.errors import Refused
from bot.game.model import Board

# Looking further ahead than this is more than a person can be asked to do.
FAIR_DEPTH = 6


class Track(IntEnum):
    """A line that a review can step through. The numbers are in posted custom ids."""

    OWN = 0
    BEST = 1
    RESCUE = 2  # the player's own up to the losing move, and the best from there


class Foresight(NamedTuple):
    """What each move clears within the fewest stock cards that tell them apart."""

    depth: int
    better: list[Card | None]  # None is a draw
    played: list[Card | None]


class Blame(NamedTuple):
    """Face down: the move that the cards showing pointed to, if it would have kept the win."""

    hint: Hint | None


class Analysis(NamedTuple):
    review: Review
    lines: dict[Track, Line]
    rescue_score: int | None
    reason: Foresight | Blame | None  # for the losing move
    sights: dict[int, Sight]  # before each slip, by its number


class Step(NamedTuple):
    """One position of a track."""

    track: Track
    made: int  # moves
    sight: Sight
    coming: tuple[Card | None, ...]  # the track's next move, if there is one


class SealedReview(NamedTuple):
    """All that may be said while the deal is sealed."""

    board: Board
    opens: datetime
    losing: Step | None


class FullReview(NamedTuple):
    board: Board
    analysis: Analysis
    step: Step
    stops: list[int]  # the steps of its track at which there was a choice, and the last


class Retry(NamedTuple):
    board: Board
    best: Move | None  # None if the forced draws have already ended it
    card: Card | None
    analysis: Analysis | None  # if this is where the game was lost


class NoHints(Refused):
    pass


class NothingToRetry(Refused):
    pass


@dataclass(eq=False)
class OutdatedReview(Refused):
    board: Board
