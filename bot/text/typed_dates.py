"""Dates, as people type them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from threading import Lock

from babel.dates import get_day_names

from bot.errors import Unreadable
from bot.text import LONGEST_TYPED

# Figures alone are ours to read: given 13/13 or 2/25, dateparser makes up a year.
_FIGURES = (("%Y %m %d", "%d %m %Y", "%m %d %Y"), ("%d %m %y", "%m %d %y", "%y %m %d"))
_NEARBY = {"today": 0, "yesterday": -1, "tomorrow": 1}
_ONE_AT_A_TIME = Lock()  # dateparser keeps its settings in shared state


@dataclass(eq=False)
class NotADate(Unreadable):
    today: date


@dataclass(eq=False)
class AmbiguousDate(Unreadable):
    readings: list[date]


@dataclass(eq=False)
class TodayOrLastWeek(Unreadable):
    """Today's own weekday was named."""

    last_week: date


def _readings(text: str, patterns: tuple[str, ...]) -> set[date]:
    found = set()
    for pattern in patterns:
        with suppress(ValueError):
            found.add(datetime.strptime(text, pattern).date())  # noqa: DTZ007
    return found


def _in_figures(text: str, today: date) -> set[date]:
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", text)
    text = " ".join(re.sub(r"[-/.,]", " ", text).split())
    if dates := _readings(text, _FIGURES[0]) or _readings(text, _FIGURES[1]):
        return dates
    # With no year, each reading means its latest occurrence.
    years = (today.year, today.year - 1)
    dates = {d for year in years for d in _readings(f"{text} {year}", _FIGURES[0][1:])}
    return set({(d.month, d.day): d for d in sorted(dates) if d <= today}.values())


def _in_words(text: str, today: date) -> set[date]:
    from dateparser.date import DateDataParser  # 20 MB, and few ever need it

    settings = {
        "RELATIVE_BASE": datetime.combine(today, time(12)),
        "PREFER_DATES_FROM": "past",
        "DATE_ORDER": "DMY",
        "RETURN_TIME_AS_PERIOD": True,
    }
    with _ONE_AT_A_TIME, suppress(OverflowError, ValueError):
        found = DateDataParser(["en"], settings=settings).get_date_data(text)
        # A month, a week or a time of day names no one date, but "a week ago" does.
        if found.date_obj and (found.period == "day" or (found.period == "week" and "ago" in text)):
            return {found.date_obj.date()}
    return set()


def _weekday(word: str) -> int | None:
    """By three letters or more: tues, weds, thurs."""
    for index, name in get_day_names("wide", locale="en").items():
        if len(word) >= 3 and name.lower().startswith((word, word[:3] * (word[3:] == "s") or word)):
            return int(index)
    return None


def is_quick(text: str) -> bool:
    """False if reading it may have to load a library."""
    return text in _NEARBY or not re.search(r"[^\W\d]", text)


def read_date(text: str, today: date) -> date:
    words = text.lower().replace(",", " ").split()
    if len(text := " ".join(words)) > LONGEST_TYPED:
        raise NotADate(today)
    if text in _NEARBY:
        return today + timedelta(_NEARBY[text])
    named = [day for word in words if (day := _weekday(word.rstrip("."))) is not None]
    rest = " ".join(word for word in words if _weekday(word.rstrip(".")) is None)
    if len(named) == 1 and rest in ("", "on", "last"):
        if not (back := (today.weekday() - named[0]) % 7) and rest != "last":
            raise TodayOrLastWeek(today - timedelta(7))
        return today - timedelta(back or 7)
    dates = _in_words(rest, today) if re.search(r"[^\W\d]", rest) else _in_figures(rest, today)
    if named and dates:
        # A weekday settles 3/4. One that disagrees with the date leaves two things meant.
        fitting = {found for found in dates if found.weekday() == named[0]}
        with suppress(OverflowError):
            dates = fitting or dates | {
                min(dates) - timedelta((min(dates).weekday() - named[0]) % 7)
            }
    if len(dates) > 1:
        raise AmbiguousDate(sorted(dates))
    if not dates:
        raise NotADate(today)
    return dates.pop()
