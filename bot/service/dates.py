"""Dates and time zones, as people type them. Errors never quote what was typed."""

import re
from contextlib import suppress
from datetime import date, datetime
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from bot.errors import Unreadable
from bot.service.calendar import Day, date_of, day_of

_WITH_YEAR = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _readings(text: str, patterns: tuple[str, ...]) -> set[date]:
    found = set()
    for pattern in patterns:
        with suppress(ValueError):
            found.add(datetime.strptime(text, pattern).date())  # noqa: DTZ007
    return found


def read_day(text: str, today: Day) -> Day:
    text = text.strip().lower()
    if text in ("today", "yesterday", "tomorrow"):
        return today + {"today": 0, "yesterday": -1, "tomorrow": 1}[text]
    if number := re.fullmatch(r"(?:daily)?\s*#?\s*([0-9]{1,5}|[0-9]{1,2},[0-9]{3})", text):
        return int(number[1].replace(",", ""))
    for index, name in enumerate(_WEEKDAYS):
        if text in (name, name[:3]):
            return today - (date_of(today).weekday() - index) % 7
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", text)
    text = " ".join(re.sub(r"[-/.,]|(?<=[0-9])(st|nd|rd|th)\b", " ", text).split())
    dates = _readings(text, _WITH_YEAR) or _readings(text, ("%d %m %y", "%m %d %y", "%y %m %d"))
    if not dates:
        # With no year, each reading means its latest occurrence.
        year = date_of(today).year
        dates = {d for y in (year, year - 1) for d in _readings(f"{text} {y}", _WITH_YEAR[1:])}
        past = sorted(d for d in dates if day_of(d) <= today)
        dates = set({(d.month, d.day): d for d in past}.values())
    if len(dates) > 1:
        options = " or ".join(d.isoformat() for d in sorted(dates))
        raise Unreadable(f"That date is ambiguous: it could be {options}. Type the one you mean.")
    if not dates:
        raise Unreadable(
            f"That is not a date. Try {date_of(today - 2)}, “yesterday”, or a daily's number, "
            f"such as #{max(today - 2, 1)}."
        )
    return day_of(dates.pop())


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").split())


@cache
def _zones() -> dict[str, str]:
    names = (files("tzdata") / "zones").read_text("ascii").split()
    # EST ignores summer time and Etc/GMT+5 is five hours behind: few who type those mean them.
    places = [name for name in names if "/" in name and not name.startswith("Etc/")]
    return {_plain(name): name for name in ["UTC", *sorted(places)]}


def matching_zones(text: str) -> list[str]:
    return [name for plain, name in _zones().items() if _plain(text) in plain]


def read_zone(text: str) -> str:
    zones, text = _zones(), _plain(text)
    cities = {plain.rpartition("/")[2]: name for plain, name in zones.items()}
    known = {"gmt": "UTC", "etc/utc": "UTC"} | cities | zones
    if text in known:
        return known[text]
    near = get_close_matches(text, known, n=1, cutoff=0.75) if text[:3] != "utc" else []
    advice = f"Did you mean `{known[near[0]]}`?" if near else "Type a city and pick from the list."
    raise Unreadable(f"That is not a time zone I know. {advice}")
