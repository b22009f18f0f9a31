"""The values and rules of divisions. A week is known by its Monday, and tier 0 is the lowest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.errors import Refused
from bot.features.standings.model import Leaderboard, Standing, Total
from bot.game.days import Day

BEGIN_ABOVE = 30  # players in a week
END_BELOW = 20
SMALLEST = 15
LARGEST = 25
MOST_TIERS = 5
MOVED = 5  # how many go up from a division, and how many down


@dataclass(frozen=True, kw_only=True)
class DivisionWeek:
    """A week of one server whose divisions have been decided. With 0 tiers it has none."""

    server: int
    week: Day
    tiers: int


@dataclass(frozen=True, kw_only=True)
class Division:
    """Names one of a week's divisions. Those in a tier are numbered from 1."""

    tier: int
    number: int


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A player's division in one week."""

    player: int
    week: Day
    division: Division
    final_rank: int | None  # None until the week ends, and if they stayed away
    told_on: Day | None  # the day on whose daily they were told how it ended


@dataclass(frozen=True, kw_only=True)
class Moves:
    """Which rows of a division's table move, as indexes into it."""

    up: range
    down: range

    @classmethod
    def of(cls, totals: Sequence[int], tier: int, tiers: int) -> Self:
        """`totals` is the table, the best first. A total of 0 never goes up."""
        scored = sum(total > 0 for total in totals)
        promoted = min(MOVED, scored) if tier < tiers - 1 else 0
        first_relegated = max(len(totals) - MOVED, min(MOVED, scored)) if tier else len(totals)
        return cls(up=range(promoted), down=range(first_relegated, len(totals)))


@dataclass(frozen=True, kw_only=True)
class DivisionRow:
    """A player in a division, whose total is None until they have a result."""

    player: int
    name: str
    total: Total | None

    @property
    def score(self) -> int:
        return self.total.score if self.total else 0

    def sort_key(self) -> tuple[int, bool, int, int]:
        """The best first. Of equal totals, the one reached first, and last those with none."""
        return (
            -self.score,
            self.total is None,
            self.total.finished if self.total else 0,
            self.player,
        )

    def standing(self, rank: int) -> Standing:
        perfect = self.total.perfect if self.total else 0
        return Standing(
            rank=rank, player=self.player, name=self.name, score=self.score, perfect=perfect
        )


@dataclass(frozen=True, kw_only=True)
class FinalResult:
    """How a player ended a week in their division."""

    player: int
    rank: int
    total: int


@dataclass(frozen=True, kw_only=True)
class NewDivision:
    """One division of the week that is beginning."""

    division: Division
    players: list[int]
    typical_total: int  # the median, last week, of the players in its tier


@dataclass(frozen=True, kw_only=True)
class EndedWeek:
    """All that a regrouping goes by. It is plain numbers, so that the worker gets it quickly."""

    totals: dict[int, int]  # of everyone who played, in the order of the server's table
    entered: dict[Division, list[int]]
    tiers: int


@dataclass(frozen=True, kw_only=True)
class Regrouping:
    """All that a Monday decides."""

    final_ranks: dict[int, int]  # by player, in last week's divisions
    tiers: int
    divisions: list[NewDivision]


@dataclass(frozen=True, kw_only=True)
class DivisionTable:
    """One page of a player's division."""

    division: Division
    moves: Moves
    board: Leaderboard
    own_index: int  # the viewer's row in the whole table


@dataclass(frozen=True, kw_only=True)
class LastWeek:
    """How a player's last week ended."""

    tier: int
    rank: int
    new_tier: int | None  # None if the server's divisions have ended


@dataclass(frozen=True, kw_only=True)
class Winners:
    """Whoever ended a week first in one division."""

    division: Division
    names: list[str]
    total: int


@dataclass(frozen=True, kw_only=True)
class WinnersPage:
    """One page of a week's divisions, the highest first."""

    week: Day
    winners: list[Winners]
    page: int
    pages: int


class WinnersGone(Refused):
    """The week asked for is no longer the last one."""
