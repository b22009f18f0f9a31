"""Streaks count dates played. A date that nobody could fairly have played breaks none."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from bot.service import calendar
from bot.service.calendar import Clock, Day
from bot.store import dailies, installation, servers, standings
from bot.store.database import Database
from bot.store.servers import Server


class Streak(NamedTuple):
    current: int
    longest: int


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
        days: set[Day] = set()
        for outage in await installation.outages(self._db):
            went, came = (datetime.fromtimestamp(moment, UTC) for moment in outage)
            for zone in zones:
                days.update(range(calendar.today(went, zone) + 1, calendar.today(came, zone)))
        return days

    async def of_player(self, player: int, asked_on: int | None) -> Streak:
        """A player may play in several zones, and gets the benefit of each."""
        zones, excused = await servers.calendars(self._db, player)
        zones.add((await servers.load(self._db, asked_on)).zone)
        today = min(calendar.today(self._clock(), zone) for zone in zones)
        excused |= await self._down_throughout(zones)
        return count(await dailies.days_played(self._db, player), excused, today)

    async def of_server(self, server: Server, day: Day) -> int:
        """Dates in a row, up to `day`, on which someone there played."""
        excused = await servers.excused_days(self._db, server.server)
        excused |= await self._down_throughout([server.zone])
        length = 0
        while True:
            if await standings.server_played(self._db, server.server, day):
                length += 1
            elif day not in excused:
                return length
            day -= 1
