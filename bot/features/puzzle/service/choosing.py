"""Finding an unseen puzzle at a player's level, without reading all that they have seen."""

import random
from array import array
from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache

from bot.features.puzzle import store
from bot.features.puzzle.model import Idea
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.rating import level_for, starting_level
from bot.platform.database.sql import Sql

# A few candidates are picked from within each of these distances of the wanted level. The distances
# are counted in puzzles, in order of difficulty.
_DISTANCES = (200, 800, 3200, 12_800)
_FROM_EACH = 12
# Within this many points of the wanted level, an idea that was seldom seen lately is preferred.
_NEAR_ENOUGH = 100
_LATELY = 100  # puzzles


def _points(number: int) -> int:
    return starting_level(catalogue.puzzle(number)).points


@cache
def easiest_first() -> "array[int]":
    """Every puzzle's number, in order of its starting level."""
    return array("I", sorted(catalogue.numbers(), key=_points))


@cache
def _teaching(idea: Idea) -> "array[int]":
    """The puzzles that teach an idea, in order of their starting level."""
    return array("I", (n for n in easiest_first() if idea in catalogue.puzzle(n).ideas))


def load_catalogue() -> None:
    """Sort the puzzles now, and not inside the first player's transaction."""
    for idea in Idea:
        _teaching(idea)


async def _distances(db: Sql, numbers: Sequence[int], wanted: int) -> dict[int, int]:
    """How far each of these puzzles is from the wanted level, as players have rated it."""
    learnt = await store.levels(db, numbers) if numbers else {}
    return {n: abs((learnt[n].points if n in learnt else _points(n)) - wanted) for n in numbers}


async def _near_and_unseen(db: Sql, player: int, wanted: int, idea: Idea) -> int | None:
    ordered = _teaching(idea)
    easiest = bisect_left(ordered, wanted - _NEAR_ENOUGH, key=_points)
    nearby = ordered[easiest : bisect(ordered, wanted + _NEAR_ENOUGH, key=_points)]
    candidates = random.sample(nearby, min(len(nearby), 4 * _FROM_EACH))
    seen = await store.seen_among(db, player, candidates) if candidates else set()
    distances = await _distances(db, [n for n in candidates if n not in seen], wanted)
    near = [number for number, distance in distances.items() if distance <= _NEAR_ENOUGH]
    return min(near, key=distances.__getitem__, default=None)


async def _nearest_unseen(db: Sql, player: int, wanted: int) -> int | None:
    """The unseen puzzle nearest the wanted level, among a few."""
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
    distances = await _distances(db, unseen, wanted)
    return min(unseen, key=distances.__getitem__, default=None)


async def choose(db: Sql, player: int) -> int | None:
    """An unseen puzzle at the player's level. None once they have seen them all."""
    wanted = level_for(await store.rating(db, player))
    lately = await store.latest_rated(db, player, _LATELY)
    times_seen = Counter(idea for number in lately for idea in catalogue.puzzle(number).ideas)
    for idea in sorted(Idea, key=times_seen.__getitem__):
        if number := await _near_and_unseen(db, player, wanted, idea):
            return number
    return await _nearest_unseen(db, player, wanted)


async def choose_to_practise(db: Sql, player: int, idea: Idea) -> int:
    """The unseen puzzle of an idea that is nearest the player's level, or any once all are seen."""
    wanted = level_for(await store.rating(db, player))
    seen = await store.all_seen(db, player)
    unseen = [number for number in _teaching(idea) if number not in seen]
    if not unseen:
        return random.choice(_teaching(idea))
    middle = bisect(unseen, wanted, key=_points)
    distances = await _distances(
        db, unseen[max(middle - _FROM_EACH, 0) : middle + _FROM_EACH], wanted
    )
    return min(distances, key=distances.__getitem__)
