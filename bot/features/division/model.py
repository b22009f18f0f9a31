"""The values and rules of divisions. A week is known by its Monday, and tier 0 is the lowest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.errors import Refused
from bot.features.standings.model import Leaderboard, PlayerTotal, Total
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


def no_total(player: int, name: str) -> PlayerTotal:
    """The row of someone who has no result yet. It sorts below those who have scored 0."""
    return PlayerTotal(player=player, name=name, total=Total(score=0, perfect=0, finished=2**63))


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
class PlayedWeek:
    """A week in which someone on a server has a total, with that server's time zone."""

    server: int
    week: Day
    zone: str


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
