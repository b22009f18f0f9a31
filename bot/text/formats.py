"""Lists and dates, as the language being spoken writes them."""

from collections.abc import Iterable
from datetime import date, datetime, time
from functools import cache, lru_cache
from typing import Literal

from babel import Locale, dates, lists

from bot.text.language import current


# Babel takes a tenth as long over one of these as all the rest of a press does.
@lru_cache(maxsize=1024)
def _list(items: tuple[str, ...], style: Literal["standard", "or"], locale: str) -> str:
    return lists.format_list(items, style, locale)


def all_of(items: Iterable[str]) -> str:
    return _list(tuple(items), "standard", current().locale)


def any_of(items: Iterable[str]) -> str:
    return _list(tuple(items), "or", current().locale)


@cache
def _comma(locale: str) -> str:
    # The style "unit" would be commas in English, but is bare spaces in Russian.
    return str(Locale.parse(locale).list_patterns["standard"]["middle"].format("", ""))


def in_order(items: Iterable[str]) -> str:
    """With commas alone."""
    return _comma(current().locale).join(items)


@lru_cache(maxsize=256)
def _short_date(when: date, locale: str) -> str:
    return dates.format_skeleton("MMMEd", when, locale=locale)


def short_date(when: date) -> str:
    return _short_date(when, current().locale)


def month_name(when: date) -> str:
    return dates.format_date(when, "LLLL", current().locale)


def weekday_name(when: date) -> str:
    return dates.format_date(when, "cccc", current().locale)


def time_of_day(moment: datetime | time) -> str:
    return dates.format_time(moment, "short", locale=current().locale)


def duration(seconds: int) -> str:
    return dates.format_timedelta(seconds, threshold=2, format="short", locale=current().locale)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
