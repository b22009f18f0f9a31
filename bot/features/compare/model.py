"""Two games of one deal side by side, and where they parted."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Self, TypeAlias

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.review import Review, Slip, review
from bot.engine.rules import Line, Move, Position
from bot.errors import Refused
from bot.features.coach.model import Question, ReviewStep
from bot.game.days import Day
from bot.game.model import Board, PlayedLine
from bot.game.progress import cards_cleared, score_of_line

MENU_SIZE = 25  # Discord's limit
# With more finishers than this, only about as many are read to see who reached a position.
MOST_LINES = 500


@dataclass(frozen=True, kw_only=True)
class DailyField:
    """The tries at one date that count on a server."""

    server: int
    day: Day
    now: int  # Unix seconds


@dataclass(frozen=True, kw_only=True)
class RaceField:
    """The finished games of a race that has not been voided."""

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


def _costliest(game: Review) -> Slip | None:
    return max(game.slips, key=attrgetter("cost"), default=None)


@dataclass(frozen=True, kw_only=True)
class Branch:
    """One game's move where two games parted, and how it went on."""

    move: Move | None  # None if the game ended there
    card: Card | None  # None for a draw
    cost: int  # what that move took off the best score in reach
    losing_move: int | None
    costliest: Slip | None
    cleared: int  # cards, in the end

    @classmethod
    def of(cls, game: Review, position: Position, made: int) -> Self:
        move = game.line[made : made + 1]
        return cls(
            move=int(move) if move else None,
            card=next(iter(position.spell(move)), None),
            cost=game.reachable[made] - game.reachable[made + 1] if move else 0,
            losing_move=game.fatal_move,
            costliest=_costliest(game),
            cleared=cards_cleared(game.line),
        )


@dataclass(frozen=True, kw_only=True)
class Parting:
    """A position that two games both reached, and went on from differently."""

    made: int  # how many moves led to it
    own: Branch
    theirs: Branch


def _is_same_table(one: Position, other: Position) -> bool:
    return (one.shape, one.drawn, one.top) == (other.shape, other.drawn, other.top)


def find_parting(game: PlayedLine, their_moves: Line) -> Parting | None:
    """Where two games parted, or None if they never did. It runs in the worker.

    Games can part and meet again. So it is the last parting before the lower scorer's losing move,
    or else before their costliest, or else the first.
    """
    start = Position.start(Deal.numbered(game.deal), game.wrap)
    side_by_side = zip(start.along(game.moves), start.along(their_moves), strict=False)
    partings = {
        made: position
        for made, (position, other) in enumerate(side_by_side)
        if _is_same_table(position, other)
        and game.moves[made : made + 1] != their_moves[made : made + 1]
    }
    if not partings:
        return None
    own = review(game.deal, game.wrap, game.moves)
    theirs = review(game.deal, game.wrap, their_moves)
    lower = min(own, theirs, key=lambda each: score_of_line(each.line))
    first = min(partings)
    made = next(
        (
            max(made for made in partings if made < slip.number)
            for slip in (lower.fatal, _costliest(lower))
            if slip and first < slip.number
        ),
        first,
    )
    return Parting(
        made=made,
        own=Branch.of(own, partings[made], made),
        theirs=Branch.of(theirs, partings[made], made),
    )


@dataclass(frozen=True, kw_only=True)
class Company:
    """How many players reached the position where a game was lost, its own player included."""

    losing_move: int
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
        return cls(
            losing_move=made + 1,
            reached=len(there) + 1,
            same_move=same_move + 1,
            is_sample=is_sample,
        )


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
class PartedTable:
    """A parting, with the table as it was there."""

    parting: Parting
    step: ReviewStep


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """A player's game beside another's."""

    board: Board
    other: Finisher
    # It is the question while a count of rescues is at stake, and None if the moves were the same.
    moves: PartedTable | Question | None
    company: Company | None  # None if the player made no losing move
    record: Record | None  # None outside a server
    picks_rival: bool  # whoever is picked from the menu becomes the player's rival
    rival: str | None  # the name of the one that they have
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
