"""Working out a new week's divisions from the last week's totals. It runs in the worker.

The players are put in one order, by the tier that each has earned, and that order is cut into
tiers. If a tier could not be divided into divisions of the right size, the nearest cuts move.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise
from statistics import median_low

from bot.features.standings.division import model
from bot.features.standings.division.model import (
    Division,
    EndedWeek,
    Moves,
    NewDivision,
    Regrouping,
)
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

    player: int
    total: int
    old_tier: int
    earned: _Earned

    @property
    def tier(self) -> int:
        return self.old_tier + self.earned - _Earned.STAY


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
        each.total == 0 and tier > each.old_tier
        for tier, players in enumerate(by_tier)
        for each in players
    )


def _divisions(tier: int, players: Sequence[_Candidate]) -> list[NewDivision]:
    """Deal a tier's players out in turn, so that its divisions are equally strong."""
    fewest = math.ceil(len(players) / model.LARGEST)
    count = min(max(round(len(players) / _USUAL_SIZE), fewest), len(players) // model.SMALLEST)
    typical_total = median_low(each.total for each in players)
    return [
        NewDivision(
            division=Division(tier=tier, number=index + 1),
            players=[each.player for each in players[index::count]],
            typical_total=typical_total,
        )
        for index in range(count)
    ]


def _final_tables(ended: EndedWeek) -> dict[Division, list[int]]:
    """Each division's players who played, the best first."""
    position = {player: index for index, player in enumerate(ended.totals)}
    return {
        division: sorted(position.keys() & players, key=position.__getitem__)
        for division, players in ended.entered.items()
    }


def _final_ranks(ended: EndedWeek, tables: Mapping[Division, Sequence[int]]) -> dict[int, int]:
    ranks: dict[int, int] = {}
    for table in tables.values():
        ranks.update(zip(table, shared_ranks([ended.totals[each] for each in table]), strict=True))
    return ranks


def _first_candidates(ended: EndedWeek, tiers: int) -> list[_Candidate]:
    """Equal tiers by last week's totals, for a server that had no divisions."""
    return [
        _Candidate(
            player=player,
            total=total,
            old_tier=tiers - 1 - index * tiers // len(ended.totals),
            earned=_Earned.STAY,
        )
        for index, (player, total) in enumerate(ended.totals.items())
    ]


def _candidates(
    ended: EndedWeek, tables: Mapping[Division, Sequence[int]], tiers: int
) -> list[_Candidate]:
    """Everyone who played, the best first, with what they earned if there are to be `tiers`."""
    found = {
        player: _Candidate(player=player, total=total, old_tier=0, earned=_Earned.STAY)
        for player, total in ended.totals.items()
    }
    for division, table in tables.items():
        stayed_away = [0] * (len(ended.entered[division]) - len(table))
        moves = Moves.of([ended.totals[each] for each in table] + stayed_away, division.tier, tiers)
        for index, player in enumerate(table):
            earned = _Earned.UP if index in moves.up else _Earned.STAY
            earned = _Earned.DOWN if index in moves.down else earned
            found[player] = replace(found[player], old_tier=division.tier, earned=earned)
    return list(found.values())


def regroup(ended: EndedWeek) -> Regrouping:
    """Decide the moves of a week that has ended, and the divisions of the next."""
    tables = _final_tables(ended)
    ranks = _final_ranks(ended, tables)
    if len(ended.totals) < (model.END_BELOW if ended.tiers else model.BEGIN_ABOVE + 1):
        return Regrouping(final_ranks=ranks, tiers=0, divisions=[])
    tiers = min(model.MOST_TIERS, len(ended.totals) // model.SMALLEST)
    if ended.tiers:
        # A new tier opens above the top one once that has grown to more than one division.
        top_is_split = Division(tier=ended.tiers - 1, number=2) in tables
        tiers = min(tiers, ended.tiers + top_is_split)
        candidates = _candidates(ended, tables, max(tiers, ended.tiers))
    else:
        candidates = _first_candidates(ended, tiers)
    candidates.sort(key=lambda each: (-each.tier, each.earned))
    by_tier = _cut_into_tiers(candidates, tiers)
    while ended.tiers and _promotes_a_zero(by_tier):
        by_tier = _cut_into_tiers(candidates, len(by_tier) - 1)
    divisions = [each for tier, players in enumerate(by_tier) for each in _divisions(tier, players)]
    return Regrouping(final_ranks=ranks, tiers=len(by_tier), divisions=divisions)
