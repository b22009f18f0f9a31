"""Finding an unseen puzzle at a player's level, without reading all that they have seen."""

import random
from array import array
from bisect import bisect
from functools import cache

from bot.features.puzzle import store
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.rating import level_for, starting_level
from bot.platform.database.sql import Sql

# A few candidates are picked from within each of these distances of the wanted level. The distances
# are counted in puzzles, in order of difficulty.
_DISTANCES = (200, 800, 3200, 12_800)
_FROM_EACH = 12


def _points(number: int) -> int:
    return starting_level(catalogue.puzzle(number)).points


@cache
def easiest_first() -> "array[int]":
    """Every puzzle's number, in order of its starting level."""
    return array("I", sorted(catalogue.numbers(), key=_points))


async def choose(db: Sql, player: int) -> int | None:
    """The unseen puzzle nearest the player's level, among a few. None once they have seen all."""
    wanted = level_for(await store.rating(db, player))
    ordered = easiest_first()
    middle = bisect(ordered, wanted, key=_points)
    candidates = []
    for distance in _DISTANCES:
        nearby = range(max(middle - distance, 0), min(middle + distance, len(ordered)))
        candidates += [ordered[index] for index in random.choices(nearby, k=_FROM_EACH)]
    seen = await store.seen_among(db, player, candidates)
    unseen = [number for number in candidates if number not in seen]
    if not unseen:
        seen = await store.all_seen(db, player)
        unseen = [number for number in ordered if number not in seen][:_FROM_EACH]
    if not unseen:
        return None
    learnt = await store.levels(db, unseen)

    def distance_from_wanted(number: int) -> int:
        points = learnt[number].points if number in learnt else _points(number)
        return abs(points - wanted)

    return min(unseen, key=distance_from_wanted)
