"""Working out a new week's divisions from the last week's totals. It reads and stores nothing.

The players are put in one order, by the tier that each has earned, and that order is cut into
tiers. If a tier could not be divided into divisions of the right size, the nearest cuts move.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from statistics import median_low

from bot.features.division import model
from bot.features.division.model import Division, FinalResult, Moves, NewDivision, Regrouping
from bot.features.standings.model import PlayerTotal
from bot.game.ranking import shared_ranks

_USUAL_SIZE = 20
_FARTHEST_CUT = model.SMALLEST * model.MOST_TIERS  # no cut ever has to move by more players
# Moving a cut up costs someone a tier, so it counts as this many times worse than moving it down.
_COST_OF_DEMOTING = 10


class _Earned(IntEnum):
    """What a week has earned a player. Those who are bound for one tier rank in this order."""

    DOWN = 0
    STAY = 1
    UP = 2


@dataclass(frozen=True, kw_only=True, slots=True)
class _Candidate:
    """A player who is to be given a division."""

    row: PlayerTotal
    old_tier: int
    earned: _Earned

    @property
    def tier(self) -> int:
        return self.old_tier + self.earned - _Earned.STAY

    def sort_key(self) -> tuple[int, ...]:
        return (-self.tier, self.earned, *self.row.sort_key())


def _can_be_divided(players: int) -> bool:
    return players > 0 and math.ceil(players / model.LARGEST) <= players // model.SMALLEST


def _nearest_cuts(wanted: Sequence[int], players: int) -> list[int]:
    """Where each tier ends in the order, as near to `wanted` as the sizes of divisions allow."""
    if not wanted:
        return [players]  # with 26 to 29 players, the one division is overfull
    # For each place at which the tiers so far can end: the least cost, and the cuts that have it.
    cheapest: dict[int, tuple[int, list[int]]] = {0: (0, [])}
    places = [range(at - _FARTHEST_CUT, at + _FARTHEST_CUT + 1) for at in wanted]
    for ideal, possible in zip([*wanted, players], [*places, [players]], strict=True):
        reached = {}
        for cut in possible:
            cost = cut - ideal if cut >= ideal else (ideal - cut) * _COST_OF_DEMOTING
            ways = [
                (cost_so_far + cost, [*cuts, cut])
                for last, (cost_so_far, cuts) in cheapest.items()
                if _can_be_divided(cut - last)
            ]
            if ways:
                reached[cut] = min(ways)
        cheapest = reached
    _cost, cuts = cheapest[players]
    return cuts


def _cut_into_tiers(ordered: Sequence[_Candidate], tiers: int) -> list[Sequence[_Candidate]]:
    """The players of each tier, the lowest tier first."""
    wanted = [sum(each.tier >= tier for each in ordered) for tier in range(tiers - 1, 0, -1)]
    cuts = [0, *_nearest_cuts(wanted, len(ordered))]
    return [ordered[start:end] for start, end in pairwise(cuts)][::-1]


def _promotes_a_zero(by_tier: Sequence[Sequence[_Candidate]]) -> bool:
    return any(
        each.row.total.score == 0 and tier > each.old_tier
        for tier, players in enumerate(by_tier)
        for each in players
    )


def _divisions(tier: int, players: Sequence[_Candidate]) -> list[NewDivision]:
    """Deal a tier's players out in turn, so that its divisions are equally strong."""
    fewest = math.ceil(len(players) / model.LARGEST)
    count = min(max(round(len(players) / _USUAL_SIZE), fewest), len(players) // model.SMALLEST)
    typical_total = median_low(each.row.total.score for each in players)
    return [
        NewDivision(
            division=Division(tier=tier, number=index + 1),
            players=[each.row.player for each in players[index::count]],
            typical_total=typical_total,
        )
        for index in range(count)
    ]


def _first_candidates(totals: Sequence[PlayerTotal], tiers: int) -> list[_Candidate]:
    """Equal tiers by last week's totals, for a server that had no divisions."""
    ordered = sorted(totals, key=PlayerTotal.sort_key)
    return [
        _Candidate(row=row, old_tier=tiers - 1 - index * tiers // len(ordered), earned=_Earned.STAY)
        for index, row in enumerate(ordered)
    ]


def _final_tables(
    totals: Mapping[int, PlayerTotal], entered: Mapping[Division, Sequence[int]]
) -> dict[Division, list[PlayerTotal]]:
    """Each division's table. Those who stayed away are at the bottom."""
    return {
        division: sorted(
            (totals.get(player) or model.no_total(player, "") for player in players),
            key=PlayerTotal.sort_key,
        )
        for division, players in entered.items()
    }


def _candidates(
    totals: Mapping[int, PlayerTotal], tables: Mapping[Division, Sequence[PlayerTotal]], tiers: int
) -> list[_Candidate]:
    """Everyone who played, with what they earned in a week that now leads to `tiers` tiers."""
    found = {
        player: _Candidate(row=row, old_tier=0, earned=_Earned.STAY)
        for player, row in totals.items()
    }
    for division, table in tables.items():
        moves = Moves.of([row.total.score for row in table], division.tier, tiers)
        for index, row in enumerate(table):
            earned = _Earned.UP if index in moves.up else _Earned.STAY
            earned = _Earned.DOWN if index in moves.down else earned
            if row.player in totals:
                found[row.player] = _Candidate(row=row, old_tier=division.tier, earned=earned)
    return list(found.values())


def _final_results(
    totals: Mapping[int, PlayerTotal], tables: Iterable[Sequence[PlayerTotal]]
) -> list[FinalResult]:
    return [
        FinalResult(player=row.player, rank=rank, total=row.total.score)
        for table in tables
        for row, rank in zip(table, shared_ranks([row.total.score for row in table]), strict=True)
        if row.player in totals
    ]


def regroup(
    played: Sequence[PlayerTotal], entered: Mapping[Division, Sequence[int]], old_tiers: int
) -> Regrouping:
    """Decide a week. `played` has last week's totals, and `entered` its divisions' players."""
    totals = {row.player: row for row in played}
    tables = _final_tables(totals, entered)
    results = _final_results(totals, tables.values())
    if len(played) < (model.END_BELOW if old_tiers else model.BEGIN_ABOVE + 1):
        return Regrouping(results=results, tiers=0, divisions=[])
    tiers = min(model.MOST_TIERS, len(played) // model.SMALLEST)
    if old_tiers:
        # A new tier opens above the top one once that has grown to more than one division.
        top_is_split = Division(tier=old_tiers - 1, number=2) in tables
        tiers = min(tiers, old_tiers + top_is_split)
        candidates = _candidates(totals, tables, max(tiers, old_tiers))
    else:
        candidates = _first_candidates(played, tiers)
    candidates.sort(key=_Candidate.sort_key)
    by_tier = _cut_into_tiers(candidates, tiers)
    while old_tiers and _promotes_a_zero(by_tier):
        by_tier = _cut_into_tiers(candidates, len(by_tier) - 1)
    divisions = [each for tier, players in enumerate(by_tier) for each in _divisions(tier, players)]
    return Regrouping(results=results, tiers=len(by_tier), divisions=divisions)
