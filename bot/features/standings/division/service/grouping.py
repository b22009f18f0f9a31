"""Working out a new week's divisions from the last week's tables. It runs in the worker.

Everyone moves exactly as their table showed, and the sizes of the tiers follow from that.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median_low

from bot.features.standings.division import model
from bot.features.standings.division.model import (
    Division,
    EndedWeek,
    FinalResult,
    Moves,
    NewDivision,
    Regrouping,
)
from bot.game.ranking import shared_ranks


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
    tiers = min(model.MOST_TIERS, len(totals) // model.SMALLEST_FIRST_TIER)
    return {player: tiers - 1 - index * tiers // len(totals) for index, player in enumerate(totals)}


def _divisions(tier: int, totals: Mapping[int, int]) -> list[NewDivision]:
    """Deal a tier's players out in turn, so that its divisions are equally strong."""
    count = max(round(len(totals) / model.USUAL_SIZE), 1)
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
        return len(ended.totals) > model.BEGIN_ABOVE
    return sum(map(len, ended.tables.values())) >= model.PAUSE_BELOW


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
        tiers = min(tiers + 1, model.MOST_TIERS)
    return Regrouping(results=results, tiers=tiers, divisions=divisions)
