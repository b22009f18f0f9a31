"""The values and refusals of puzzles."""

from dataclasses import dataclass
from enum import IntFlag, StrEnum, auto

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.hints import Hint
from bot.engine.rules import Line, Move, Position
from bot.engine.sight import Sight
from bot.errors import Refused, Unreadable
from bot.features.coach.model import Mistake
from bot.game.days import Day
from bot.game.model import Style

SETTLED_DEVIATION = 110
LONG_RUN = 7
# A player's own mistake with more cards left than this is put right by a single move.
MOST_CARDS = 14


class Idea(IntFlag):
    """What a puzzle teaches. The numbers are stored in the catalogue."""

    PASS = auto()
    TWINS = auto()
    SAVE = auto()
    RUN = auto()


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """The position after the moves `before` on a deal, with how hard it is."""

    deal: int
    before: Line
    depth: int
    luck: float  # a casual player's chance of winning it
    ideas: Idea

    def position(self) -> Position:
        return Position.start(Deal.numbered(self.deal), wrap=False).replay(self.before)


@dataclass(frozen=True, kw_only=True)
class Rating:
    """The skill of a player or the difficulty of a puzzle, and how unsure that figure is."""

    points: int = 1500
    deviation: float = 300.0

    @property
    def settled(self) -> bool:
        return self.deviation <= SETTLED_DEVIATION


@dataclass(frozen=True, kw_only=True)
class AttemptKey:
    """Names one of a player's attempts: by a puzzle's number, or by the game of a mistake."""

    puzzle: int = 0
    game: int = 0


class AttemptState(StrEnum):
    """How the latest go at a puzzle stands. The values are stored."""

    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A player's progress on one puzzle, or on one of their own mistakes."""

    player: int
    puzzle: int
    game: int
    deal: int
    wrap: bool
    lead_in: Line  # the moves from the deal's start to the puzzle's position
    moves: Line = ""
    revision: int = 0
    state: AttemptState = AttemptState.OPEN
    rated: bool = False
    practising: Idea | None = None  # the idea that it was served to practise
    skipped: bool = False
    helped: bool = False  # a hint or a miss has shown some of the answer
    crossed: Line = ""  # in a second chance, the moves stopped in the position that stands
    rescues: int = 0  # none until a second chance begins
    # The rated result, which outlasts any later go.
    solved: bool | None = None
    rating: int | None = None
    change: int | None = None
    rated_at: int | None = None
    rated_revision: int | None = None  # only that screen shows the change

    @property
    def key(self) -> AttemptKey:
        return AttemptKey(puzzle=self.puzzle, game=self.game)

    @property
    def pending(self) -> bool:
        """Whether it is rated and still has no result."""
        return self.rated and self.solved is None

    @property
    def is_own_work(self) -> bool:
        """Whether it was solved, if at all, before any of the answer was shown."""
        return bool(self.solved) or not self.helped

    def start(self) -> Position:
        return Position.start(Deal.numbered(self.deal), self.wrap).replay(self.lead_in)


@dataclass(frozen=True, kw_only=True)
class Miss:
    """The move that ended an attempt."""

    mistake: Mistake
    answer: Line  # a winning line that keeps the player's moves before that one


@dataclass(frozen=True, kw_only=True)
class AnswerStep:
    """One position along the answer, with the steps that Back and Forward lead to."""

    move: Move | None  # None at the end
    card: Card | None  # what that move plays
    is_at_the_miss: bool
    back: int | None
    forward: int | None


@dataclass(frozen=True, kw_only=True)
class PuzzleBoard:
    """An attempt as its player may know it."""

    attempt: Attempt
    sight: Sight  # after a miss, the position before it
    height: int
    style: Style
    auto_drawn: tuple[Card, ...] = ()
    rating: Rating | None = None  # only once a rated attempt has its result
    ideas: Idea | None = None
    miss: Miss | None = None
    step: AnswerStep | None = None
    hint: Hint | None = None
    rest: tuple[Card | None, ...] = ()  # how a solved puzzle plays out; None is a draw
    new_idea: Idea | None = None  # one to explain, because the player has not met it before
    lost_daily: Day | None = None  # for a mistake that was made in a daily
    lost_deal: int | None = None  # for any mistake, unless its deal is sealed


@dataclass(frozen=True, kw_only=True)
class RatedResult:
    """One rated attempt, and the player's rating after it."""

    puzzle: int
    solved: bool
    rating: int
    change: int
    rated_at: int  # an id that says when


@dataclass(frozen=True, kw_only=True)
class PuzzleRecord:
    """A player's rated puzzles in some span of time, summed up for their stats."""

    rating: Rating
    history: list[int]  # the rating before the first of them, and then after each
    rated_at: list[int]  # when each was rated, in Unix seconds
    attempts: int
    solved: int
    weakest: Idea | None


@dataclass(eq=False)
class NoSuchPuzzle(Unreadable):
    """The text is not a puzzle's number, which run from 1 to `last`."""

    last: int


class NumberAndIdea(Refused):
    """Both options were given, and they ask for different puzzles."""


class PuzzleGone(Refused):
    """The player has no attempt at this puzzle."""


class NoMistakes(Refused):
    """The player has no lost game to learn from."""


class NoOtherMistake(Refused):
    """The mistake that the player would skip is their only one."""


class NotSolved(Refused):
    """Only a solved puzzle can be shared."""
