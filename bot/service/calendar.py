"""Days, which are dailies' numbers, and the time zones that decide which day it is."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import TypeAlias
from zoneinfo import ZoneInfo

from bot.store.standings import Span, Stretch

Clock: TypeAlias = Callable[[], datetime]
Day: TypeAlias = int

_DAY_ZERO = date(2025, 12, 31)
_FIRST_ZONE_AHEAD = timedelta(hours=14)
_LAST_ZONE_BEHIND = timedelta(hours=12)

BEST_OF_WEEK = 5
BEST_OF_MONTH = 20


def date_of(day: Day) -> date:
    return _DAY_ZERO + timedelta(days=day)


def day_of(when: date) -> Day:
    return (when - _DAY_ZERO).days


def today(now: datetime, zone: str) -> Day:
    return day_of(now.astimezone(ZoneInfo(zone)).date())


def last_closed(now: datetime) -> Day:
    """The latest day that has ended in every time zone."""
    return today(now - _LAST_ZONE_BEHIND, "UTC") - 1


def open_days(now: datetime) -> range:
    """The days that it is somewhere."""
    return range(last_closed(now) + 1, today(now + _FIRST_ZONE_AHEAD, "UTC") + 1)


def closes(day: Day) -> datetime:
    return datetime.combine(date_of(day + 1), time(), UTC) + _LAST_ZONE_BEHIND


def totalled(day: Day) -> list[Stretch]:
    """The stretches whose running totals `day` counts towards."""
    return [stretch(span, day) for span in (Span.WEEK, Span.MONTH, Span.ALL)]


def stretch(span: Span, day: Day) -> Stretch:
    """The day, week, month or all time that holds `day`. Weeks start on Monday."""
    when = date_of(day)
    match span:
        case Span.DAY:
            return Stretch(span, day, day, 1)
        case Span.WEEK:
            monday = day - when.weekday()
            return Stretch(span, monday, monday + 6, BEST_OF_WEEK)
        case Span.MONTH:
            first = when.replace(day=1)
            following = (first + timedelta(days=31)).replace(day=1)
            return Stretch(span, day_of(first), day_of(following) - 1, BEST_OF_MONTH)
        case Span.ALL:
            return Stretch(span, -1_000_000, 1_000_000, 1_000_000)
