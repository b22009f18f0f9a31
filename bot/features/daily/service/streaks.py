"""Streaks count dates played in a row. A date that nobody could have played breaks none."""

from collections.abc import Iterable
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.features.daily import store
from bot.features.daily.model import ExcusedDays, Outlook, Streak
from bot.game import days
from bot.game.days import Day
from bot.game.model import Player, Server
from bot.game.store import servers
from bot.platform import installation
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql

# Anyone can make a server and change its zone. So that excuse serves a streak only once in
# RATION_DAYS, and then for no more dates than one change of zone can affect.
RATION_DAYS = 30
DAYS_IN_ONE_CHANGE = 3


# A streak of this many days survives one missed day in as many.
FORGIVING_DAYS = 7
# When this database was first opened by a version that forgives. Earlier misses stay unforgiven.
_FORGIVING_SINCE = "forgiving since"


def count_streak(
    played: set[Day], excused: ExcusedDays, today: Day, forgiving_from: Day | None = None
) -> Streak:
    """The current and the longest streak. Not having played today yet breaks nothing.

    No missed day is forgiven before `forgiving_from`, or at all without it.
    """
    length = 0
    longest = 0
    ration_used_on: Day | None = None
    forgiven: Day | None = None
    for day in range(min(played, default=today), max([today, *played]) + 1):
        if forgiven is not None and day >= forgiven + FORGIVING_DAYS:
            forgiven = None
        if day in played:
            length += 1
            longest = max(longest, length)
            continue
        if day >= today or day in excused.always or length == 0:
            continue
        if day in excused.rationed:
            if ration_used_on is None or day >= ration_used_on + RATION_DAYS:
                ration_used_on = day
            if day < ration_used_on + DAYS_IN_ONE_CHANGE:
                continue
        is_forgiving = forgiving_from is not None and day >= forgiving_from
        if is_forgiving and length >= FORGIVING_DAYS and forgiven is None:
            forgiven = day
        else:
            length = 0
            forgiven = None
    return Streak(current=length, longest=longest, forgiven=forgiven)


def _day_at(moment: int, zone: str) -> Day:
    return days.today(datetime.fromtimestamp(moment, UTC), zone)


class Streaks:
    """Works out players' and servers' streaks from their tries."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def _lost_days(self, zones: Iterable[str]) -> ExcusedDays:
        """The dates that the bot was down for the whole of, or that a restore lost any part of."""
        outages = await installation.outages(self._db)
        restores = await installation.restores(self._db)
        lost: set[Day] = set()
        for zone in zones:
            for outage in outages:
                lost.update(range(_day_at(outage.start, zone) + 1, _day_at(outage.end, zone)))
            for restore in restores:
                lost.update(range(_day_at(restore.start, zone), _day_at(restore.end, zone) + 1))
        return ExcusedDays(always=frozenset(lost))

    async def begin_forgiving(self) -> None:
        await installation.set_fact_once(self._db, _FORGIVING_SINCE, str(unix_seconds(self._clock)))

    async def _forgiving_from(self, zones: Iterable[str]) -> Day | None:
        since = await installation.fact(self._db, _FORGIVING_SINCE)
        return min(_day_at(int(since), zone) for zone in zones) if since else None

    async def excuse_zone_change(self, tx: Sql, server: Server, zone: str) -> None:
        """Excuse the dates that lose hours when a server's clock is moved forward."""
        now = self._clock()
        old = now.astimezone(ZoneInfo(server.zone)).replace(tzinfo=None)
        new = now.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
        if new > old:
            for day in range(days.day_of(old.date()), days.day_of(new.date()) + 1):
                await store.excuse(tx, server.id, day)

    async def outlook(self, player: Player, day: Day) -> Outlook:
        """What the end screen of that date's try says besides its result."""
        now = self._clock()
        zone = (await servers.load(self._db, player.server)).zone
        streak = await self.of_player(player.id, player.server)
        has_begun = days.today(now, zone) > day
        begins = None if has_begun else days.begins(day + 1, zone)
        is_best = await store.is_personal_best(self._db, player.id, day)
        return Outlook(streak=streak, is_personal_best=is_best, next_begins=begins)

    async def of_player(self, player: int, asked_on: int | None, on: Day | None = None) -> Streak:
        """A player's streak now, or as it stood `on` a date.

        They get the benefit of each of their servers' zones and excuses.
        """
        zones = await store.zones_of(self._db, player)
        zones.add((await servers.load(self._db, asked_on)).zone)
        today = min(days.today(self._clock(), zone) for zone in zones)
        excused = await store.excused_for(self._db, player) | await self._lost_days(zones)
        played = await store.days_played(self._db, player)
        forgiving_from = await self._forgiving_from(zones)
        if on is None:
            return count_streak(played, excused, today, forgiving_from)
        return count_streak({day for day in played if day <= on}, excused, on, forgiving_from)

    async def of_server(self, server: Server, last: Day) -> int:
        """How many dates in a row, up to `last`, someone on the server played."""
        excused = await store.excused_on(self._db, server.id) | await self._lost_days([server.zone])
        played = set()
        day = last
        while True:
            if await store.server_played(self._db, server.id, day):
                played.add(day)
            elif day not in excused:
                return count_streak(played, excused, last + 1).current
            day -= 1
