"""The values, kinds of game and refusals of hints, reviews and second chances."""

from dataclasses import dataclass
from enum import IntEnum

from bot.engine.cards import Card
from bot.engine.hints import Hint
from bot.engine.review import Review, Slip
from bot.engine.rules import Line, Move
from bot.engine.scoring import is_winning
from bot.engine.sight import Sight
from bot.errors import Refused
from bot.game.kinds import PRACTICE, Kind, ResultCategory
from bot.game.model import Board

MOST_STEPS = 5  # in a line of play that is shown at once; draws in a row are one step
CLEARED = ResultCategory("second chances")


SECOND_CHANCE = Kind(
    name="second chance",
    undo=False,
    hints=False,
    one_try=True,
    expires=False,
    counts_for=frozenset({CLEARED}),
    stops_losing_moves=True,
    new_game_keeps_rules=True,
    replayed_as=PRACTICE,
)
FROM_HERE = Kind(
    name="from here",
    undo=False,
    hints=False,
    one_try=False,
    expires=True,
    counts_for=frozenset(),
    stops_losing_moves=True,
    new_game_keeps_rules=True,
    replayed_as=PRACTICE,
)


class ReviewLine(IntEnum):
    """A line that a review can step through. The numbers are in posted custom ids."""

    OWN = 0
    BEST = 1


@dataclass(frozen=True, kw_only=True)
class MissedRun:
    """Why a face-up move was a mistake: a run in the best line from just before it.

    It holds the card that was played. If the move was a draw, it is the run that was there to play.
    """

    draws: int  # how many come before it
    pile: Card  # what its first card is played on
    cards: tuple[Card, ...]


@dataclass(frozen=True, kw_only=True)
class VisibleClue:
    """Why a face-down move lost. `hint` is what the cards showing pointed to, or None for luck."""

    hint: Hint | None


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A move that lost the game or cost points, and the best line from just before it.

    A card of None is a draw.
    """

    move: Move
    played: Card | None
    best_line: Line
    # The first steps of that line, which are all that is recommended. Face down, it is one move.
    better: tuple[Card | None, ...]
    reason: MissedRun | VisibleClue | None  # None if there is no short one

    @property
    def is_bad_luck(self) -> bool:
        return isinstance(self.reason, VisibleClue) and self.reason.hint is None


def worst_slip(review: Review) -> Slip | None:
    """The losing move, or else the first of those that cost most."""
    return review.fatal or max(review.slips, key=lambda slip: slip.cost, default=None)


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Everything that the solver says about a finished game."""

    review: Review
    lines: dict[ReviewLine, Line]
    best_score: int  # that of its best line
    mistake: Mistake | None  # its worst slip; face down, only a losing one

    def key_step(self, *, won: bool) -> int:
        """The step that a review opens on: just before the move that mattered most.

        A perfect game opens at its start, and one that was left while it could be won at its end.
        """
        found = self.review
        worst = worst_slip(found)
        left_a_win = is_winning(found.reachable[-1]) and not won
        if worst and not left_a_win:
            return worst.number - 1
        return 0 if won else len(found.line)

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
    run: tuple[Card | None, ...]  # what is drawn and played from here to the next stop
    can_win: bool  # the game is not over, and a win remains


@dataclass(frozen=True, kw_only=True)
class Question:
    """All that is shown of a loss while its count of rescues can still be earned."""

    board: Board
    step: ReviewStep  # at its losing move, or at its end if it could still be won


@dataclass(frozen=True, kw_only=True)
class FullReview:
    """A review at one step."""

    board: Board
    analysis: Analysis
    step: ReviewStep
    stops: list[int]  # the steps of its line that the arrows lead to


@dataclass(frozen=True, kw_only=True)
class Guess:
    """A face-down hint."""

    hint: Hint
    is_last_resort: bool  # the player has been shown that the other cards lose


@dataclass(frozen=True, kw_only=True)
class ClearedLoss:
    """A lost game whose second chance has ended."""

    board: Board
    is_counted: bool  # its player had no help, so others see the count


class NoHints(Refused):
    """This game allows no hints."""


class NoWinLeft(Refused):
    """The game is over at that step, or cannot be won from it."""


class NoSecondChance(Refused):
    """The game is not a loss that could have been won."""


class EveryMoveLoses(Refused):
    """The player has been shown that each move here loses, so no hint is left to give."""


@dataclass(eq=False)
class OutdatedReview(Refused):
    """The game has changed since this review was opened."""

    board: Board
