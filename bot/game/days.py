"""Days and time zones. A `Day` is a date as a daily's number, where 1 is 2026-01-01."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import TypeAlias
from zoneinfo import ZoneInfo

Day: TypeAlias = int

_DAY_ZERO = date(2025, 12, 31)
_FIRST_ZONE_AHEAD = timedelta(hours=14)
_LAST_ZONE_BEHIND = timedelta(hours=12)
# A day is settled this long after it ends, so that a try begun just before midnight can finish.
SETTLED_AFTER = timedelta(minutes=30)


def date_of(day: Day) -> date:
    return _DAY_ZERO + timedelta(days=day)


def day_of(when: date) -> Day:
    return (when - _DAY_ZERO).days


def monday_of(day: Day) -> Day:
    """The first day of the week that holds `day`."""
    return day - date_of(day).weekday()


def today(now: datetime, zone: str) -> Day:
    """The day that it is in a time zone."""
    return day_of(now.astimezone(ZoneInfo(zone)).date())


def last_closed(now: datetime) -> Day:
    """The latest day that has ended in every time zone."""
    return today(now - _LAST_ZONE_BEHIND, "UTC") - 1


def open_days(now: datetime) -> range:
    """The days that are today in some time zone."""
    return range(last_closed(now) + 1, today(now + _FIRST_ZONE_AHEAD, "UTC") + 1)


def at_hour(day: Day, hour: int, zone: str) -> datetime:
    """When that hour begins there. An hour that the clocks skip begins as they change."""
    return datetime.combine(date_of(day), time(hour), ZoneInfo(zone)).astimezone(UTC)


def next_at(now: datetime, when: time, zone: str) -> datetime:
    """When it is next that time of day there."""
    day = today(now, zone)
    moments = (
        datetime.combine(date_of(each), when, ZoneInfo(zone)).astimezone(UTC)
        for each in (day, day + 1)
    )
    return next(moment for moment in moments if moment > now)


def begins(day: Day, zone: str) -> datetime:
    return at_hour(day, 0, zone)


def next_begins(now: datetime, zone: str) -> datetime:
    """When the next day begins in a time zone."""
    return begins(today(now, zone) + 1, zone)


def closes(day: Day) -> datetime:
    """When a day has ended in every time zone."""
    return datetime.combine(date_of(day + 1), time(), UTC) + _LAST_ZONE_BEHIND


@dataclass(frozen=True, kw_only=True)
class EarlierZone:
    """A time zone that a server had until an admin changed it."""

    zone: str
    until: int  # Unix seconds


@dataclass(frozen=True, kw_only=True)
class ZoneHistory:
    """A server's time zone now, and those that it had before, the oldest first."""

    zone: str
    earlier: tuple[EarlierZone, ...] = ()

    def _last_moment(self, day: Day, after_change: timedelta) -> datetime:
        """When it was last that date here, or an earlier one.

        Where a change of zone has ended it, this is `after_change` later, but not past midnight.
        """
        changes = bisect_right(self.earlier, closes(day).timestamp(), key=lambda each: each.until)
        zone = self.earlier[changes].zone if changes < len(self.earlier) else self.zone
        midnight = begins(day + 1, zone)
        for index in reversed(range(changes)):
            earlier = self.earlier[index]
            changed_at = datetime.fromtimestamp(earlier.until, UTC)
            if midnight > changed_at:
                break
            midnight = begins(day + 1, earlier.zone)
            if midnight > changed_at:
                return min(midnight, changed_at + after_change)
        return midnight

    def counts(self, day: Day, began_at: int | None) -> bool:
        """Whether a try, or a listing, began before a date ended here. With no time, it did.

        No change of zone makes it too late before that day is settled.
        """
        return began_at is None or began_at < self._last_moment(day, SETTLED_AFTER).timestamp()

    def ends_at(self, day: Day) -> datetime:
        """A day that a new zone has cut short ended with that change."""
        return self._last_moment(day, timedelta())

    def settles_at(self, day: Day) -> datetime:
        return self.ends_at(day) + SETTLED_AFTER

    def last_due(self, now: datetime) -> Day:
        """The latest day whose moment for settling has come."""
        day = today(now, self.zone) - 1
        while now < self.settles_at(day):
            day -= 1
        return day

    def needless_zone(self) -> EarlierZone | None:
        """One of the last few zones that was brief, and decides the end of no day."""

        def ends(history: ZoneHistory, around: Day) -> list[datetime]:
            near = range(around - 3, around + 3)
            return [
                history._last_moment(day, by) for day in near for by in (timedelta(), SETTLED_AFTER)
            ]

        for before, brief in pairwise(self.earlier[-5:]):
            without = replace(self, earlier=tuple(each for each in self.earlier if each != brief))
            day = today(datetime.fromtimestamp(brief.until, UTC), "UTC")
            if brief.until - before.until < 86400 and ends(without, day) == ends(self, day):
                return brief
        return None
