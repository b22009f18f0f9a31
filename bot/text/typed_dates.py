"""Dates, as people type them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.errors import Unreadable
from bot.text import LONGEST_TYPED

_WITH_YEAR = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NEARBY = {"today": 0, "yesterday": -1, "tomorrow": 1}


@dataclass(eq=False)
class NotADate(Unreadable):
    today: date


@dataclass(eq=False)
class AmbiguousDate(Unreadable):
    readings: list[date]


def _readings(text: str, patterns: tuple[str, ...]) -> set[date]:
    found = set()
    for pattern in patterns:
        with suppress(ValueError):
            found.add(datetime.strptime(text, pattern).date())  # noqa: DTZ007
    return found


def read_date(text: str, today: date) -> date:
    text = text.strip().lower()
    if len(text) > LONGEST_TYPED:
        raise NotADate(today)
    if text in _NEARBY:
        return today + timedelta(_NEARBY[text])
    for index, name in enumerate(_WEEKDAYS):
        if text in (name, name[:3]):
            return today - timedelta((today.weekday() - index) % 7)
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", text)
    text = " ".join(re.sub(r"[-/.,]|(?<=[0-9])(st|nd|rd|th)\b", " ", text).split())
    dates = _readings(text, _WITH_YEAR) or _readings(text, ("%d %m %y", "%m %d %y", "%y %m %d"))
    if not dates:
        # With no year, each reading means its latest occurrence.
        years = (today.year, today.year - 1)
        dates = {d for year in years for d in _readings(f"{text} {year}", _WITH_YEAR[1:])}
        dates = set({(d.month, d.day): d for d in sorted(dates) if d <= today}.values())
    if len(dates) > 1:
        raise AmbiguousDate(sorted(dates))
    if not dates:
        raise NotADate(today)
    return dates.pop()
