"""Two games of one deal side by side, and what may be shown of the other one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from bot.engine.rules import DRAW, Line, Position
from bot.errors import Refused
from bot.features.coach.model import ReviewStep
from bot.game.days import Day
from bot.game.model import Board
from bot.game.progress import losing_move_number

MENU_SIZE = 25  # Discord's limit
# With more finishers than this, only about as many are read to see who reached a position.
MOST_LINES = 500
_DRAW = str(DRAW)


@dataclass(frozen=True, kw_only=True)
class DailyField:
    """The tries at one date that count on a server."""

    server: int
    day: Day


@dataclass(frozen=True, kw_only=True)
class RaceField:
    """The games of a race that has a result."""

    race: int
    server: int | None


@dataclass(frozen=True, kw_only=True)
class ChallengeField:
    """The games that have a score on a challenge, the challenger's too."""

    challenge: int
    deal: int
    server: int | None


Field: TypeAlias = DailyField | RaceField | ChallengeField


@dataclass(frozen=True, kw_only=True)
class Finisher:
    """A player in a field, with their finished game."""

    player: int
    name: str
    game: int
    score: int


@dataclass(frozen=True, kw_only=True)
class Point:
    """How far a game has come."""

    drawn: int
    cleared: int

    @classmethod
    def after(cls, moves: Line) -> Self:
        return cls(drawn=moves.count(_DRAW), cleared=len(moves) - moves.count(_DRAW))


@dataclass(frozen=True, kw_only=True)
class Course:
    """How one game went. It names no card."""

    score: int
    points: Sequence[Point]  # at the start and after each move, as far as they may be shown
    end: Point
    losing_move: int | None
    won: bool

    @classmethod
    def of(cls, start: Position, moves: Line) -> Self:
        end = start.replay(moves)
        return cls(
            score=end.score,
            points=[Point.after(moves[:made]) for made in range(len(moves) + 1)],
            end=Point.after(moves),
            losing_move=losing_move_number(start, moves),
            won=end.won,
        )

    @property
    def moves_made(self) -> int:
        return self.end.drawn + self.end.cleared

    @property
    def sound_moves(self) -> int:
        """How many moves were made before any that lost."""
        return self.losing_move - 1 if self.losing_move else self.moves_made

    @property
    def is_whole(self) -> bool:
        return len(self.points) > self.moves_made

    @property
    def lost_at(self) -> Point | None:
        """Where its losing move was made, if that may be shown."""
        is_shown = self.losing_move and self.losing_move <= len(self.points)
        return self.points[self.sound_moves] if is_shown else None

    def while_sealed_for(self, own: "Course") -> "Course":
        """As much as `own`'s player may see. A better game's curve could give its line away."""
        if self.score <= own.score:
            return self
        if own.won:
            return replace(self, points=[])
        last = own.points[own.sound_moves]
        early = self.points[: own.sound_moves + 1]
        return replace(self, points=[point for point in early if point.drawn <= last.drawn])


@dataclass(frozen=True, kw_only=True)
class Company:
    """How many players reached the position where a game was lost, its own player included."""

    reached: int
    same_move: int
    is_sample: bool

    @classmethod
    def among(cls, others: Iterable[Line], losing_line: Line, *, is_sample: bool) -> Self:
        """`losing_line` ends with the losing move.

        A move names a diagonal of the pyramid. So the same moves in any order clear the same cards,
        and the last of them decides the pile.
        """
        before = losing_line[:-1]
        made = len(before)
        there = [
            line
            for line in others
            if line[:made][-1:] == before[-1:] and sorted(line[:made]) == sorted(before)
        ]
        same_move = sum(line[made : made + 1] == losing_line[-1] for line in there)
        return cls(reached=len(there) + 1, same_move=same_move + 1, is_sample=is_sample)


@dataclass(frozen=True, kw_only=True)
class Record:
    """One player's dailies against another's."""

    won: int
    lost: int
    tied: int

    @classmethod
    def of(cls, own: Mapping[Day, int], theirs: Mapping[Day, int]) -> Self:
        """Each has a player's score by date."""
        leads = [own[day] - theirs[day] for day in own.keys() & theirs.keys()]
        return cls(
            won=sum(lead > 0 for lead in leads),
            lost=sum(lead < 0 for lead in leads),
            tied=leads.count(0),
        )

    @property
    def dailies(self) -> int:
        return self.won + self.lost + self.tied


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """A player's game beside another's."""

    board: Board
    other: Finisher
    own: Course
    theirs: Course
    is_same_line: bool
    company: Company | None  # None if the player made no losing move
    record: Record | None  # None outside a server
    nearest: list[Finisher]  # for the menu, the best first
    has_more: bool  # others have finished too


@dataclass(frozen=True, kw_only=True)
class TheirStep:
    """One position in another player's game."""

    board: Board  # the viewer's own
    other: Finisher
    step: ReviewStep
    stops: list[int]
    is_losing: bool  # its move is their losing one


@dataclass(frozen=True, kw_only=True)
class Rival:
    """The result of the player whom someone last picked, and their record against them."""

    name: str
    score: int
    record: Record


class NothingToCompare(Refused):
    """The game is not a finished try among others that are known here."""


class NobodyElseYet(Refused):
    """No other player has finished."""


class NotAFinisher(Refused):
    """The player who was picked has no finished try that may be shown here."""
