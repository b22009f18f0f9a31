"""A streak counts the dates played, and ends when two dates in a row are missed."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass

from bot.features.daily import store
from bot.features.daily.model import Streak
from bot.game import days
from bot.game.days import Day
from bot.game.model import Server
from bot.game.store import servers
from bot.platform import installation
from bot.platform.clock import Clock, from_seconds, unix_seconds
from bot.platform.database.sql import Database


def count_streak(played: Set[Day], excused: Set[Day], today: Day) -> Streak:
    """The current and the longest streak. An excused date is not missed, and nor is today yet."""

    def is_missed(day: Day) -> bool:
        return day < today and day not in played and day not in excused

    length = 0
    longest = 0
    for day in range(min(played, default=today), max([today, *played]) + 1):
        if day in played:
            length += 1
            longest = max(longest, length)
        elif is_missed(day) and is_missed(day - 1):
            length = 0
    return Streak(current=length, longest=longest)


def _day_at(moment: int, zone: str) -> Day:
    return days.today(from_seconds(moment), zone)


@dataclass
class Streaks:
    """Works out players' and servers' streaks from their tries."""

    _db: Database
    _clock: Clock

    async def _lost_days(self, zones: Iterable[str]) -> set[Day]:
        """The dates that the bot was down for the whole of, or that a restore lost any part of."""
        outages = await installation.outages(self._db, unix_seconds(self._clock))
        restores = await installation.restores(self._db)
        lost: set[Day] = set()
        for zone in zones:
            for outage in outages:
                lost.update(range(_day_at(outage.start, zone) + 1, _day_at(outage.end, zone)))
            for restore in restores:
                lost.update(range(_day_at(restore.start, zone), _day_at(restore.end, zone) + 1))
        return lost

    async def of_player(self, player: int, asked_on: int | None, on: Day | None = None) -> Streak:
        """A player's streak now, or as it stood `on` a date.

        They get the benefit of each of their servers' zones and excuses.
        """
        zones = await store.zones_of(self._db, player)
        zones.add((await servers.load(self._db, asked_on)).zone)
        excused = await store.excused_for(self._db, player) | await self._lost_days(zones)
        played = await store.days_played(self._db, player)
        if on is not None:
            return count_streak({day for day in played if day <= on}, excused, on)
        return count_streak(played, excused, min(days.today(self._clock(), zone) for zone in zones))

    async def of_server(self, server: Server, last: Day, known: Mapping[Day, int]) -> int:
        """The streak, once `last` has ended, of the dates on which anyone on the server played.

        It is counted back only as far as a day whose streak is `known`.
        """
        excused = await store.excused_on(self._db, server.id) | await self._lost_days([server.zone])
        length = 0
        missed_in_a_row = 0
        day = last
        while True:
            was_played = await store.server_played(self._db, server.id, day)
            missed_in_a_row = 0 if was_played or day in excused else missed_in_a_row + 1
            if missed_in_a_row == 2:
                return length
            if day in known:
                return length + known[day]
            length += was_played
            day -= 1
