"""A server that is large enough for divisions."""

from datetime import UTC, timedelta

from bot.features.standings.model import SETTLING
from bot.game import days
from tests.support.clock import TODAY
from tests.support.players import SERVER, player
from tests.support.seeding import add_result

MONDAY = TODAY - 2
NEXT_MONDAY = MONDAY + 7
FALLING = list(range(4000, 0, -100))  # 40 scores, so players 0 to 19 begin in the upper tier


async def add_crowd(db, day, scores, server=SERVER):
    """Gives player 100 the first score, player 101 the second, and so on. Returns the players."""
    crowd = [player(number, server) for number in range(100, 100 + len(scores))]
    for finished, (who, score) in enumerate(zip(crowd, scores, strict=True), 1):
        if score is not None:
            await add_result(db, who, day, score, finished=finished)
    return crowd


def set_date(clock, day, zone="UTC", **later):
    clock.now = days.begins(day, zone).astimezone(UTC) + timedelta(**later)


def pass_midnight(clock, day, zone="UTC", **later):
    """Set the clock to the moment on `day` at which the day before is settled."""
    set_date(clock, day, zone, **later)
    clock.now += days.SETTLED_AFTER


async def settle(services):
    await services.run(SETTLING)


async def tier_of(services, who):
    table = await services.divisions.table(who, None)
    return table and table.division.tier
