"""Streaks count dates played. A date that nobody could fairly have played breaks none."""

from collections.abc import Iterable, Mapping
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

# Anyone can make a server and change its zone, so a streak gets that excuse only this often,
RATION_DAYS = 30
# and for no more dates than one change can touch.
ONE_CHANGE = 3


def count(played: set[Day], excused: Mapping[Day, bool], today: Day) -> Streak:
    """`excused` says of each day whether it is rationed. Not having played today breaks nothing."""
    length = longest = 0
    drawn_on: Day | None = None
    for day in range(min(played, default=today), max([today, *played]) + 1):
        if day in played:
            length += 1
            longest = max(longest, length)
        elif day < today and excused.get(day, True):
            if day in excused and length and (drawn_on is None or day >= drawn_on + RATION_DAYS):
                drawn_on = day
            if day not in excused or drawn_on is None or day >= drawn_on + ONE_CHANGE:
                length = 0
    return Streak(length, longest)


def _dates(moments: tuple[int, int], zone: str) -> tuple[Day, Day]:
    first, last = (days.today(datetime.fromtimestamp(moment, UTC), zone) for moment in moments)
    return first, last


class Streaks:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def _lost_days(self, zones: Iterable[str]) -> dict[Day, bool]:
        """Those that the bot missed whole, and those of which a restore lost any part."""
        outages, restores = (
            await installation.outages(self._db),
            await installation.restores(self._db),
        )
        lost: set[Day] = set()
        for zone in zones:
            for went, came in (_dates(outage, zone) for outage in outages):
                lost.update(range(went + 1, came))
            for taken, restored in (_dates(restore, zone) for restore in restores):
                lost.update(range(taken, restored + 1))
        return dict.fromkeys(lost, False)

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
        excused |= await self._lost_days(zones)
        return count(await store.days_played(self._db, player), excused, today)

    async def of_server(self, server: Server, last: Day) -> int:
        """Dates in a row, up to `last`, on which someone there played."""
        excused = await store.excused_days(self._db, server.id)
        excused |= await self._lost_days([server.zone])
        played, day = set(), last
        while True:
            if await store.server_played(self._db, server.id, day):
                played.add(day)
            elif day not in excused:
                return count(played, excused, last + 1).current
            day -= 1
