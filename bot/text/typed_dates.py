"""Dates, as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from threading import Lock

from babel.dates import get_date_format, get_day_names, get_month_names

from bot.errors import Unreadable
from bot.text import LONGEST_TYPED

# We read dates in figures ourselves: given 13/13 or 2/25, dateparser makes up a year.
_YEAR_FIRST = ("%Y %m %d",)
_YEAR_LAST = ("%d %m %Y", "%m %d %Y")
_SHORT_YEAR = ("%d %m %y", "%m %d %y", "%y %m %d")
FIRST_DAILY = date(2026, 1, 1)
_NEARBY = {"today": 0, "yesterday": -1, "tomorrow": 1}
_ONE_AT_A_TIME = Lock()  # dateparser keeps its settings in shared state
_YEAR_MONTH_DAY = re.compile(r"(?:([0-9]{4}) ?年 ?)?([0-9]{1,2}) ?月 ?([0-9]{1,2}) ?日?")
_DAY_OF_MONTH = re.compile(r"([0-9]{1,2}) ?日")
_AMONG_WORDS = re.compile(r"[0-9]+[-/.][0-9]+(?:[-/.][0-9]+)?")


@dataclass(frozen=True, kw_only=True)
class DateWords:
    """A language, and the words that may stand beside a weekday in it."""

    language: str
    last: Sequence[str]
    on: Sequence[str]


IN_ENGLISH = DateWords(language="en", last=["last"], on=["on"])


@dataclass(eq=False)
class NotADate(Unreadable):
    """The text is not a date."""

    today: date


@dataclass(eq=False)
class AmbiguousDate(Unreadable):
    """The text could be any of these dates."""

    readings: list[date]


@dataclass(eq=False)
class TodayOrLastWeek(Unreadable):
    """The text names today's weekday, which could mean today or a week ago."""

    last_week: date


def _readings(text: str, patterns: tuple[str, ...]) -> set[date]:
    found = set()
    for pattern in patterns:
        with suppress(ValueError):
            found.add(datetime.strptime(text, pattern).date())  # noqa: DTZ007
    return found


def _own_order(language: str) -> list[str]:
    """The patterns that a language writes dates in. English has none, as its countries differ."""
    if language == "en":
        return []
    short = get_date_format("short", locale=language).pattern
    if short.index("d") < short.index("M"):
        return ["%d %m %Y", "%d %m %y"]
    return ["%m %d %Y", "%y %m %d"]


def _in_order(text: str, patterns: tuple[str, ...], language: str) -> set[date]:
    """The reading in the language's own order, or failing that every other."""
    own = tuple(pattern for pattern in patterns if pattern in _own_order(language))
    return _readings(text, own) or _readings(text, patterns)


def _possible(dates: set[date], today: date) -> set[date]:
    """Those that could have had a daily."""
    return {each for each in dates if FIRST_DAILY <= each <= today}


def _in_figures(text: str, today: date, language: str) -> set[date]:
    """Every date that text in figures could mean."""
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", text)
    text = " ".join(re.sub(r"[-/.,]", " ", text).split())
    if dates := _in_order(text, _YEAR_FIRST + _YEAR_LAST, language):
        return dates
    if dates := _in_order(text, _SHORT_YEAR, language):
        return _possible(dates, today) or _possible(_readings(text, _SHORT_YEAR), today) or dates
    # With no year, each reading means its latest occurrence.
    years = (today.year, today.year - 1)
    dates = {d for year in years for d in _in_order(f"{text} {year}", _YEAR_LAST, language)}
    return set({(d.month, d.day): d for d in sorted(dates) if d <= today}.values())


def _in_words(text: str, today: date, language: str) -> set[date]:
    """Every date that text with words in it could mean."""
    if found := _YEAR_MONTH_DAY.fullmatch(text):  # dateparser would swap its day and month
        years = [found[1]] if found[1] else [today.year, today.year - 1]
        dates = {d for y in years for d in _readings(f"{y} {found[2]} {found[3]}", _YEAR_FIRST)}
        return set(sorted(d for d in dates if found[1] or d <= today)[-1:])
    if found := _DAY_OF_MONTH.fullmatch(text):  # dateparser would count that many days back
        latest = (today - timedelta(back) for back in range(62))
        return set([day for day in latest if day.day == int(found[1])][:1])
    from dateparser.date import DateDataParser  # it takes 20 MB, and few need it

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
            # dateparser would pick one reading of "on 3/4", and say nothing of the other.
            figures = _AMONG_WORDS.search(text)
            return _in_figures(figures[0], today, language) if figures else {read.date_obj.date()}
    return set()


def _weekday(word: str, language: str) -> int | None:
    """The weekday that a word names, from Monday as 0.

    It may be the name or the short name, three letters or more of it (tues, weds), or the name with
    another ending.
    """
    names = {day: name.lower() for day, name in get_day_names("wide", locale=language).items()}
    short = {
        day: name.lower().rstrip(".")
        for day, name in get_day_names("abbreviated", locale=language).items()
    }
    shortest = 3 if word.isascii() else 2
    stem = word[:3] if word[3:] == "s" else word
    matches = (
        [day for day in names if word in (names[day], short[day])],
        [day for day in names if len(word) >= shortest and names[day].startswith(stem)],
        [day for day in names if not word.isascii() and word[:-1] == names[day][:-1]],
    )
    return next((int(days[0]) for days in matches if len(days) == 1), None)


def _without_weekdays(text: str, language: str) -> tuple[list[int], list[str]]:
    """Split text into the weekdays that it names, and its other words."""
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
    """Whether the text can be read without loading the date library."""
    return text in _NEARBY or not re.search(r"[^\W\d]", text)


def read_date(text: str, today: date, words: DateWords = IN_ENGLISH) -> date:
    """Read a date in English or in the language of `words`. Figures are in the latter's order."""
    text = " ".join(text.split())
    if len(text) > LONGEST_TYPED:
        raise NotADate(today)
    text = unicodedata.normalize("NFKC", text).replace("İ", "i")
    text = " ".join(re.sub("[,()、]", " ", text).split())
    lower = text.lower()
    if lower in _NEARBY:
        return today + timedelta(_NEARBY[lower])
    if not is_quick(lower):
        with suppress(NotADate):
            return _read(lower, today, IN_ENGLISH)
    if words.language == "tr":  # its capital I is a dotless one, unless the keyboard was English
        with suppress(NotADate):
            return _read(text.replace("I", "ı").lower(), today, words)
    return _read(lower, today, words)


def _read(text: str, today: date, words: DateWords) -> date:
    named, others = _without_weekdays(text, words.language)
    if len(named) == 1 and all(word in (*words.last, *words.on) for word in others):
        back = (today.weekday() - named[0]) % 7
        if back == 0 and set(others).isdisjoint(words.last):
            raise TodayOrLastWeek(today - timedelta(7))
        return today - timedelta(back or 7)
    rest = " ".join(word for word in others if word not in words.on)
    if re.search(r"[^\W\d]", rest):
        dates = _in_words(rest, today, words.language)
    else:
        dates = _in_figures(rest, today, words.language)
    if named and dates:
        # A weekday settles 3/4. One that disagrees with the date leaves two things meant.
        fitting = {found for found in dates if found.weekday() == named[0]}
        with suppress(OverflowError):
            dates = fitting or dates | {
                min(dates) - timedelta((min(dates).weekday() - named[0]) % 7)
            }
    if len(dates) > 1:  # if none is possible, any one gets the same answer
        dates = _possible(dates, today) or {max(dates)}
    if len(dates) > 1:
        raise AmbiguousDate(sorted(dates))
    if not dates:
        raise NotADate(today)
    return dates.pop()
