"""The values and refusals of hints and reviews."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from bot.engine.cards import Card
from bot.engine.hints import Hint
from bot.engine.review import Review
from bot.engine.rules import Line, Move
from bot.engine.scoring import is_winning
from bot.engine.sight import Sight
from bot.errors import Refused
from bot.game.model import Board


class ReviewLine(IntEnum):
    """A line that a review can step through. The numbers are in posted custom ids."""

    OWN = 0
    BEST = 1
    RESCUE = 2  # the player's own up to the losing move, and the best from there


@dataclass(frozen=True, kw_only=True)
class StrandedCard:
    """Why a face-up move lost: no line of play can clear this card after it."""

    card: Card
    ranks: tuple[int, ...]  # those that it plays on
    needed: Card | None  # the card that every winning line plays it on, if there is just one


@dataclass(frozen=True, kw_only=True)
class VisibleClue:
    """Why a face-down move lost. `hint` is what the cards showing pointed to, or None for luck."""

    hint: Hint | None


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A move after which the game could not be won, and a way to win from just before it.

    A card of None is a draw.
    """

    move: Move
    played: Card | None
    rescue: Line  # every move to the win
    # The start of the rescue, which is all that is recommended. It ends with the stranded card,
    # or face down after one move.
    better: tuple[Card | None, ...]
    reason: StrandedCard | VisibleClue

    @property
    def is_bad_luck(self) -> bool:
        return isinstance(self.reason, VisibleClue) and self.reason.hint is None


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Everything that the solver says about a finished game."""

    review: Review
    lines: dict[ReviewLine, Line]
    rescue_score: int | None
    mistake: Mistake | None

    def key_step(self, *, won: bool) -> int:
        """The step that a review opens on: just before the move that mattered most, or the end."""
        found = self.review
        worst = found.fatal or max(found.slips, key=lambda slip: slip.cost, default=None)
        left_a_win = is_winning(found.reachable[-1]) and not won
        return worst.number - 1 if worst and not left_a_win else len(found.line)

    def fork(self, line: ReviewLine) -> int:
        """How many moves a line shares with the player's own before they part."""
        own = self.review.line
        other = self.lines.get(line, own)
        return next((at for at, move in enumerate(own) if other[at : at + 1] != move), len(own))


@dataclass(frozen=True, kw_only=True)
class ReviewStep:
    """One position along a review's line."""

    line: ReviewLine
    made: int  # how many of its moves have been made
    sight: Sight
    gone: tuple[Card, ...]
    move: Move | None  # the line's next move, or None at its end
    card: Card | None  # what that move plays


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
    mistake: Mistake | None  # if this is where the game was lost


class NoHints(Refused):
    """This game allows no hints."""


class NothingToRetry(Refused):
    """The game is already over at that step."""


@dataclass(eq=False)
class OutdatedReview(Refused):
    """The game has changed since this review was opened."""

    board: Board
