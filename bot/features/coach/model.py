"""The values and refusals of hints and reviews."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from bot.engine.cards import Card
from bot.engine.hints import Hint
from bot.engine.review import Review
from bot.engine.rules import Line, Move
from bot.engine.sight import Sight
from bot.errors import Refused
from bot.game.model import Board

# Looking further ahead than this is more than a person can be asked to do.
FAIR_DEPTH = 6


class ReviewLine(IntEnum):
    """A line that a review can step through. The numbers are in posted custom ids."""

    OWN = 0
    BEST = 1
    RESCUE = 2  # the player's own up to the losing move, and the best from there


@dataclass(frozen=True, kw_only=True)
class Lookahead:
    """Why a face-up move lost: what it and a better move clear within `depth` stock cards.

    The depth is the least at which the two differ.
    """

    depth: int
    better: list[Card | None]  # None is a draw
    played: list[Card | None]


@dataclass(frozen=True, kw_only=True)
class VisibleClue:
    """Why a face-down move lost. `hint` is what the cards showing pointed to, or None for luck."""

    hint: Hint | None


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Everything that the solver says about a finished game."""

    review: Review
    lines: dict[ReviewLine, Line]
    rescue_score: int | None
    reason: Lookahead | VisibleClue | None  # for the losing move
    sights: dict[int, Sight]  # before each slip, by its number


@dataclass(frozen=True, kw_only=True)
class ReviewStep:
    """One position along a review's line."""

    line: ReviewLine
    made: int  # how many of its moves have been made
    sight: Sight
    coming: tuple[Card | None, ...]  # the line's next move, or nothing at its end


@dataclass(frozen=True, kw_only=True)
class SealedReview:
    """All that may be said while the deal is sealed."""

    board: Board
    opens: datetime
    losing: ReviewStep | None


@dataclass(frozen=True, kw_only=True)
class FullReview:
    """The review of a game whose deal is not sealed, at one step."""

    board: Board
    analysis: Analysis
    step: ReviewStep
    stops: list[int]  # the steps of its line at which there was a choice, and the last


@dataclass(frozen=True, kw_only=True)
class RetryBoard:
    """A new game from a position in a review, with the best move there."""

    board: Board
    best: Move | None  # None if the forced draws have already ended it
    card: Card | None
    analysis: Analysis | None  # if this is where the game was lost


class NoHints(Refused):
    """This game allows no hints."""


class NothingToRetry(Refused):
    """The game is already over at that step."""


@dataclass(eq=False)
class OutdatedReview(Refused):
    """The game has changed since this review was opened."""

    board: Board
