"""Streaks count dates played. A date that nobody could fairly have played breaks none."""

from collections.abc import Iterable
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.features.daily import store
from bot.features.daily.model import Streak
from bot.game import days
from bot.game.days import Day
from bot.game.model import Server
from bot.game.store import servers
from bot.platform import installation
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql


def count(played: set[Day], excused: set[Day], today: Day) -> Streak:
    """Today is not over, so not having played it yet breaks nothing."""
    length = longest = 0
    for day in range(min(played, default=today), max([today, *played]) + 1):
        if day in played:
            length += 1
            longest = max(longest, length)
        elif day < today and day not in excused:
            length = 0
    return Streak(length, longest)


class Streaks:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def _down_throughout(self, zones: Iterable[str]) -> set[Day]:
        missed: set[Day] = set()
        for outage in await installation.outages(self._db):
            went, came = (datetime.fromtimestamp(moment, UTC) for moment in outage)
            for zone in zones:
                missed.update(range(days.today(went, zone) + 1, days.today(came, zone)))
        return missed

    async def excuse_zone_change(self, tx: Sql, server: Server, zone: str) -> None:
        """Moving the clock forward skips hours in which someone meant to play."""
        now = self._clock()
        old, new = (now.astimezone(ZoneInfo(z)).replace(tzinfo=None) for z in (server.zone, zone))
        if new > old:
            for day in range(days.day_of(old.date()), days.day_of(new.date()) + 1):
                await store.excuse(tx, server.id, day)

    async def of_player(self, player: int, asked_on: int | None) -> Streak:
        """A player may play in several zones, and gets the benefit of each."""
        zones, excused = await store.zones_and_excuses(self._db, player)
        zones.add((await servers.load(self._db, asked_on)).zone)
        today = min(days.today(self._clock(), zone) for zone in zones)
        excused |= await self._down_throughout(zones)
        return count(await store.days_played(self._db, player), excused, today)

    async def of_server(self, server: Server, day: Day) -> int:
        """Dates in a row, up to `day`, on which someone there played."""
        excused = await store.excused_days(self._db, server.id)
        excused |= await self._down_throughout([server.zone])
        length = 0
        while True:
            if await store.server_played(self._db, server.id, day):
                length += 1
            elif day not in excused:
                return length
            day -= 1
