"""Dates, as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from threading import Lock
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from bot.errors import Unreadable
from bot.text import LONGEST_TYPED

# Figures alone are ours to read: given 13/13 or 2/25, dateparser makes up a year.
_FIGURES = (("%Y %m %d", "%d %m %Y", "%m %d %Y"), ("%d %m %y", "%m %d %y", "%y %m %d"))
_NEARBY = {"today": 0, "yesterday": -1, "tomorrow": 1}
_ONE_AT_A_TIME = Lock()  # dateparser keeps its settings in shared state
_YEAR_MONTH_DAY = re.compile(r"(?:([0-9]{4}) ?年 ?)?([0-9]{1,2}) ?月 ?([0-9]{1,2}) ?日?")
_AMONG_WORDS = re.compile(r"[0-9]+[-/.][0-9]+(?:[-/.][0-9]+)?")


class DateWords(NamedTuple):
    """A language, and the words that may stand beside a weekday in it."""

    language: str
    last: Sequence[str]
    on: Sequence[str]


IN_ENGLISH = DateWords("en", ["last"], ["on"])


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


def _in_words(text: str, today: date, language: str) -> set[date]:
    if found := _YEAR_MONTH_DAY.fullmatch(text):  # which dateparser would take for day and month
        years = [found[1]] if found[1] else [today.year, today.year - 1]
        dates = {d for y in years for d in _readings(f"{y} {found[2]} {found[3]}", _FIGURES[0][:1])}
        return set(sorted(d for d in dates if found[1] or d <= today)[-1:])
    from dateparser.date import DateDataParser  # 20 MB, and few ever need it

    settings = {
        "RELATIVE_BASE": datetime.combine(today, time(12)),
        "PREFER_DATES_FROM": "past",
        "DATE_ORDER": "DMY",
        "RETURN_TIME_AS_PERIOD": True,
    }
    with _ONE_AT_A_TIME, suppress(OverflowError, ValueError):
        read = DateDataParser([language], settings=settings).get_date_data(text)
        # A month, a week or a time of day names no one date, but "a week ago" does.
        counted = re.search("ago|[0-9]", text)
        if read.date_obj and (read.period == "day" or (read.period == "week" and counted)):
            # It would pick one reading of "on 3/4", and say nothing of the other.
            figures = _AMONG_WORDS.search(text)
            return _in_figures(figures[0], today) if figures else {read.date_obj.date()}
    return set()


def _weekday(word: str, language: str) -> int | None:
    """By its name or short name, by three letters or more (tues, weds), or with another ending."""
    names = {day: name.lower() for day, name in get_day_names("wide", locale=language).items()}
    short = {
        day: name.lower().rstrip(".")
        for day, name in get_day_names("abbreviated", locale=language).items()
    }
    stem = word[:3] if word[3:] == "s" else word
    matches = (
        [day for day in names if word in (names[day], short[day])],
        [day for day in names if len(word) > 1 + word.isascii() and names[day].startswith(stem)],
        [day for day in names if not word.isascii() and word[:-1] == names[day][:-1]],
    )
    return next((int(days[0]) for days in matches if len(days) == 1), None)


def _without_weekdays(text: str, language: str) -> tuple[list[int], list[str]]:
    """The weekdays that it names, and its other words."""
    wide = sorted(get_day_names("wide", locale=language).values(), key=len, reverse=True)
    months = [name.lower() for name in get_month_names("wide", locale=language).values()]
    named: list[int] = []
    rest: list[str] = []
    for word in re.sub("|".join(wide).lower(), r" \g<0> ", text).split():
        # In Spanish, mar is Tuesday before the day's number and March after it.
        is_month = re.search("[0-9]", "".join(rest)) and any(
            m.startswith(word.rstrip(".")) for m in months
        )
        if is_month or (day := _weekday(word.rstrip("."), language)) is None:
            rest.append(word)
        else:
            named.append(day)
    return named, rest


def is_quick(text: str) -> bool:
    """False if reading it may have to load a library."""
    return text in _NEARBY or not re.search(r"[^\W\d]", text)


def read_date(text: str, today: date, words: DateWords = IN_ENGLISH) -> date:
    """In English, or failing that in the language of `words`."""
    if len(text := " ".join(text.split())) > LONGEST_TYPED:
        raise NotADate(today)
    text = unicodedata.normalize("NFKC", text).replace("İ", "i").lower()
    text = " ".join(re.sub("[,()、]", " ", text).split())
    if text in _NEARBY:
        return today + timedelta(_NEARBY[text])
    with suppress(NotADate):
        return _read(text, today, IN_ENGLISH)
    return _read(text, today, words)


def _read(text: str, today: date, words: DateWords) -> date:
    named, others = _without_weekdays(text, words.language)
    if len(named) == 1 and all(word in (*words.last, *words.on) for word in others):
        if not (back := (today.weekday() - named[0]) % 7) and set(others).isdisjoint(words.last):
            raise TodayOrLastWeek(today - timedelta(7))
        return today - timedelta(back or 7)
    if re.search(r"[^\W\d]", rest := " ".join(w for w in others if w not in words.on)):
        dates = _in_words(rest, today, words.language)
    else:
        dates = _in_figures(rest, today)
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
