from dataclasses import dataclass
from enum import IntFlag, StrEnum, auto
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.rules import Line, Position
from bot.engine.sight import Sight
from bot.errors import Refused, Unreadable
from bot.features.coach.model import Foresight
from bot.game.model import Style

SETTLED_DEVIATION = 110


class Idea(IntFlag):
    """The numbers are in the catalogue."""

    PASS = auto()
    TWINS = auto()
    SAVE = auto()
    RUN = auto()


class Puzzle(NamedTuple):
    deal: int
    before: Line
    depth: int
    luck: float  # a casual player's chance of winning it
    ideas: Idea

    def position(self) -> Position:
        return Position.start(Deal.numbered(self.deal), False).replay(self.before)


class Rating(NamedTuple):
    points: int = 1500
    deviation: float = 300.0

    @property
    def settled(self) -> bool:
        return self.deviation <= SETTLED_DEVIATION


class Source(NamedTuple):
    """A puzzle's number, or else the game that a mistake was made in."""

    puzzle: int = 0
    game: int = 0


class State(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


class Attempt(NamedTuple):
    player: int
    puzzle: int
    game: int
    deal: int
    wrap: bool
    lead_in: Line
    moves: Line = ""
    revision: int = 0
    state: State = State.OPEN
    rated: bool = False
    # The rated result, which outlasts any retry.
    solved: bool | None = None
    rating: int | None = None
    change: int | None = None
    rated_at: int | None = None

    @property
    def source(self) -> Source:
        return Source(self.puzzle, self.game)

    @property
    def pending(self) -> bool:
        return self.rated and self.solved is None

    def start(self) -> Position:
        return Position.start(Deal.numbered(self.deal), self.wrap).replay(self.lead_in)


class Miss(NamedTuple):
    """The move that ended an attempt. A card of None is a draw."""

    played: Card | None
    better: Card | None
    foresight: Foresight
    answer: Line  # from the start, keeping the player's moves up to that one


class AnswerStep(NamedTuple):
    coming: tuple[Card | None, ...]  # empty at the end
    back: int | None
    forward: int | None


class Showing(NamedTuple):
    """An attempt as its player may know it."""

    attempt: Attempt
    sight: Sight  # after a miss, the position before it
    height: int
    style: Style
    went_by: tuple[Card, ...] = ()
    rating: Rating | None = None  # None while it is at stake
    ideas: Idea | None = None
    miss: Miss | None = None
    step: AnswerStep | None = None


class PuzzleRecord(NamedTuple):
    rating: Rating
    history: list[int]  # the latest ratings, in order
    attempts: int
    solved: int
    weakest: Idea | None


@dataclass(eq=False)
class NoSuchPuzzle(Unreadable):
    last: int


class PuzzleGone(Refused):
    pass


class NoMistakes(Refused):
    pass


class NotSolved(Refused):
    pass
