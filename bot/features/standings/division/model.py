"""Divisions, and working out a new week's from the last week's tables, which runs in the worker.

Everyone moves exactly as their table showed, and the sizes of the tiers follow from that.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import median_low
from typing import Self

from bot.errors import Refused
from bot.features.standings.model import Leaderboard, Standing, Total
from bot.game.days import Day
from bot.game.ranking import shared_ranks

BEGIN_ABOVE = 30  # players in a week
PAUSE_BELOW = 20  # players in the divisions
USUAL_SIZE = 20
SMALLEST_FIRST_TIER = 15
MOST_TIERS = 5
MOST_MOVED = 5  # how many go up from a division, and how many down
SCORE_STEP = 10  # every score is a multiple of this


@dataclass(frozen=True, kw_only=True)
class DivisionWeek:
    """A week of one server whose divisions have been decided. With 0 tiers it has none.

    Its highest tier may be empty, and open only to those who go up at the end of it.
    """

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
    next_tier: int | None  # None until the week ends
    told_on: Day | None  # the day on whose daily they were told how it ended

    @property
    def earned_tier(self) -> int:
        return self.division.tier if self.next_tier is None else self.next_tier


@dataclass(frozen=True, kw_only=True)
class Moves:
    """Which rows of a division's table move, as indexes into it. Nothing overrules them."""

    up: range
    down: range
    places: int  # how many could go up, if enough had scored

    @classmethod
    def of(cls, totals: Sequence[int], tier: int, tiers: int) -> Self:
        """`totals` is the table, the best first. A total of 0 never goes up."""
        size = len(totals)
        scored = sum(total > 0 for total in totals)
        moved = min(MOST_MOVED, size // 3)
        places = max(moved, 1) if tier < tiers - 1 else 0
        relegated = moved if tier and scored else 0
        return cls(up=range(min(places, scored)), down=range(size - relegated, size), places=places)

    def tier_change(self, index: int) -> int:
        return (index in self.up) - (index in self.down)

    def points_needed(self, totals: Sequence[int], index: int) -> int | None:
        """How many more points take a row over the next line above it. None if there is none."""
        rows_above_line = self.down.start if index in self.down else self.places
        if index in self.up or not rows_above_line:
            return None
        return max(totals[rows_above_line - 1] - totals[index], 0) + SCORE_STEP


@dataclass(frozen=True, kw_only=True)
class DivisionRow:
    """A player in a division, whose total is None until they have a result."""

    player: int
    name: str
    total: Total | None

    @property
    def score(self) -> int:
        return self.total.score if self.total else 0

    def standing(self, rank: int) -> Standing:
        perfect = self.total.perfect if self.total else 0
        return Standing(
            rank=rank, player=self.player, name=self.name, score=self.score, perfect=perfect
        )


@dataclass(frozen=True, kw_only=True)
class FinalResult:
    """How a player ended a week in their division."""

    player: int
    rank: int | None  # None if they stayed away, as is `total`
    total: int | None
    next_tier: int


@dataclass(frozen=True, kw_only=True)
class NewDivision:
    """One division of the week that is beginning."""

    division: Division
    players: dict[int, int]  # each one's total last week
    typical_total: int  # the median, last week, of the players in its tier


@dataclass(frozen=True, kw_only=True)
class EndedWeek:
    """All that a regrouping goes by. It is plain numbers, so that the worker gets it quickly."""

    totals: dict[int, int]  # of everyone who played, in the order of the server's table
    tables: dict[Division, list[int]]  # each division's players, in the order of its table
    earlier_tiers: dict[int, int]  # what the other players had earned when they last had one
    tiers: int


@dataclass(frozen=True, kw_only=True)
class Regrouping:
    """All that a Monday decides."""

    results: list[FinalResult]
    tiers: int
    divisions: list[NewDivision]


@dataclass(frozen=True, kw_only=True)
class DivisionTable:
    """One page of a player's division."""

    division: Division
    moves: Moves
    board: Leaderboard
    own_index: int  # the viewer's row in the whole table
    points_needed: int | None  # to go up or, below the lower line, to stay up
    ends_at: datetime


@dataclass(frozen=True, kw_only=True)
class LastWeek:
    """How a player's last week ended."""

    tier: int
    rank: int
    new_tier: int
    is_paused: bool  # too few have played for there to be divisions this week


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


def _results(ended: EndedWeek) -> Iterator[FinalResult]:
    for division, table in ended.tables.items():
        totals = [ended.totals.get(player, 0) for player in table]
        moves = Moves.of(totals, division.tier, ended.tiers)
        for index, (player, rank) in enumerate(zip(table, shared_ranks(totals), strict=True)):
            yield FinalResult(
                player=player,
                rank=rank if player in ended.totals else None,
                total=ended.totals.get(player),
                next_tier=division.tier + moves.tier_change(index),
            )


def _first_tiers(totals: Mapping[int, int]) -> dict[int, int]:
    """Equal tiers by last week's totals, for a server that had no divisions."""
    tiers = min(MOST_TIERS, len(totals) // SMALLEST_FIRST_TIER)
    return {player: tiers - 1 - index * tiers // len(totals) for index, player in enumerate(totals)}


def _divisions(tier: int, totals: Mapping[int, int]) -> list[NewDivision]:
    """Deal a tier's players out in turn, so that its divisions are equally strong."""
    count = max(round(len(totals) / USUAL_SIZE), 1)
    players = list(totals)
    typical_total = median_low(totals.values())
    return [
        NewDivision(
            division=Division(tier=tier, number=index + 1),
            players={player: totals[player] for player in players[index::count]},
            typical_total=typical_total,
        )
        for index in range(count)
    ]


def _has_divisions_next(ended: EndedWeek) -> bool:
    """It takes two thin weeks to pause them, since they hold the players of the week before too."""
    if not ended.tiers:
        return len(ended.totals) > BEGIN_ABOVE
    return sum(map(len, ended.tables.values())) >= PAUSE_BELOW


def regroup(ended: EndedWeek) -> Regrouping:
    """Decide the moves of a week that has ended, and the divisions of the next."""
    results = list(_results(ended))
    if not _has_divisions_next(ended):
        return Regrouping(results=results, tiers=0, divisions=[])
    earned = {} if ended.tiers else _first_tiers(ended.totals)
    earned |= ended.earlier_tiers | {each.player: each.next_tier for each in results}
    by_tier: dict[int, dict[int, int]] = defaultdict(dict)
    for player, total in ended.totals.items():
        by_tier[earned.get(player, 0)][player] = total
    divisions = [each for tier in sorted(by_tier) for each in _divisions(tier, by_tier[tier])]
    tiers = max(ended.tiers, max(earned.values(), default=0) + 1)
    # A new tier opens above the top one once that has grown to more than one division.
    if Division(tier=tiers - 1, number=2) in {each.division for each in divisions}:
        tiers = min(tiers + 1, MOST_TIERS)
    return Regrouping(results=results, tiers=tiers, divisions=divisions)
