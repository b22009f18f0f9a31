"""Lists and dates, as the current language writes them."""

from collections.abc import Iterable
from datetime import date, datetime, time
from functools import cache, lru_cache
from typing import Literal

from babel import Locale, dates, lists

from bot.text.language import current_language


# Lists are cached, because formatting one would be a tenth of the cost of a press.
@lru_cache(maxsize=1024)
def _list(items: tuple[str, ...], style: Literal["standard", "or"], locale: str) -> str:
    return lists.format_list(items, style, locale)


def all_of(items: Iterable[str]) -> str:
    """A list such as A, B and C."""
    return _list(tuple(items), "standard", current_language().locale)


def any_of(items: Iterable[str]) -> str:
    """A list such as A, B or C."""
    return _list(tuple(items), "or", current_language().locale)


@cache
def _comma(locale: str) -> str:
    # The style "unit" would be commas in English, but is bare spaces in Russian.
    return str(Locale.parse(locale).list_patterns["standard"]["middle"].format("", ""))


def in_order(items: Iterable[str]) -> str:
    """A list with commas alone, such as A, B, C."""
    return _comma(current_language().locale).join(items)


@lru_cache(maxsize=256)
def _formatted(skeleton: str, when: date, locale: str) -> str:
    return dates.format_skeleton(skeleton, when, locale=locale)


def _date(skeleton: str, when: date, today: date | None) -> str:
    """A date from another year than `today` shows its year."""
    year = "y" if today and when.year != today.year else ""
    return _formatted(year + skeleton, when, current_language().locale)


def short_date(when: date, today: date | None = None) -> str:
    return _date("MMMEd", when, today)


def day_and_month(when: date, today: date) -> str:
    return _date("MMMd", when, today)


def in_figures(when: date, today: date) -> str:
    """A date with no word, for a picture."""
    return _date("Md", when, today)


def month_and_year(when: date) -> str:
    return capitalised(dates.format_skeleton("yMMMM", when, locale=current_language().locale))


def month_name(when: date) -> str:
    return dates.format_date(when, "LLLL", current_language().locale)


def weekday_name(when: date) -> str:
    return dates.format_date(when, "cccc", current_language().locale)


def time_of_day(moment: datetime | time) -> str:
    return dates.format_time(moment, "short", locale=current_language().locale)


def duration(seconds: int) -> str:
    return dates.format_timedelta(
        seconds, threshold=2, format="short", locale=current_language().locale
    )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
