"""Finding an unseen puzzle at a player's level, without reading all that they have seen."""

import random
from array import array
from bisect import bisect
from functools import cache

from bot.features.puzzle import store
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.rating import level_for, starting_level
from bot.platform.database.sql import Sql

# A few are drawn from within each of these distances, counted in puzzles, of the wanted level.
_REACHES, _FROM_EACH = (200, 800, 3200, 12_800), 12


def _points(number: int) -> int:
    return starting_level(catalogue.puzzle(number)).points


@cache
def easiest_first() -> "array[int]":
    return array("I", sorted(catalogue.numbers(), key=_points))


async def choose(db: Sql, player: int) -> int | None:
    """None once they have seen every one."""
    wanted, ladder = level_for(await store.rating(db, player)), easiest_first()
    at = bisect(ladder, wanted, key=_points)
    spans = [range(max(at - reach, 0), min(at + reach, len(ladder))) for reach in _REACHES]
    drawn = [ladder[index] for span in spans for index in random.choices(span, k=_FROM_EACH)]
    seen = await store.seen(db, player, drawn)
    if not (unseen := [number for number in drawn if number not in seen]):
        seen = await store.seen(db, player)
        unseen = [number for number in ladder if number not in seen][:_FROM_EACH]
    if not unseen:
        return None
    learnt = await store.levels(db, unseen)
    return min(
        unseen, key=lambda n: abs((learnt[n].points if n in learnt else _points(n)) - wanted)
    )
