"""Days and time zones. A `Day` is a date as a daily's number, where 1 is 2026-01-01."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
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

    def zone_at(self, moment: int) -> str:
        index = bisect_right(self.earlier, moment, key=lambda each: each.until)
        return self.earlier[index].zone if index < len(self.earlier) else self.zone

    def counts(self, day: Day, began_at: int | None) -> bool:
        """Whether a try, or a listing, began before a date ended here. With no time, it did."""
        if began_at is None:
            return True
        return today(datetime.fromtimestamp(began_at, UTC), self.zone_at(began_at)) <= day

    def settles_at(self, day: Day) -> datetime:
        """When a day is settled here. One that a new zone has cut short ended with that change."""
        ends = begins(day + 1, self.zone)
        if self.earlier:
            changed_at = datetime.fromtimestamp(self.earlier[-1].until, UTC)
            if ends < changed_at < begins(day + 1, self.earlier[-1].zone):
                ends = changed_at
        return ends + SETTLED_AFTER
