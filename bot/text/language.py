"""The language being spoken, and the marks by which Babel finds the text to translate.

A message is a whole sentence or a whole label, with named fields. A comment above it that starts
with "Translators:" travels with it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from babel import localedata
from babel.numbers import format_decimal

from bot.text import catalogues
from bot.text.catalogues import Catalogue


class Language(NamedTuple):
    code: str  # as stored, and as Discord writes it
    locale: str  # Babel's name for it, which decides numbers, lists and dates
    catalogue: Catalogue


ENGLISH = Language("en", "en_GB", Catalogue())


@lru_cache(maxsize=128)
def language_for(code: str | None) -> Language:
    """Its own catalogue, or else that of its language in general, or else English."""
    exact = (code or "").replace("-", "_")
    for name in (exact, exact.partition("_")[0]):
        if code and name in catalogues.names():
            locale = next(filter(localedata.exists, (exact, name)), ENGLISH.locale)
            return Language(code, locale, catalogues.catalogue(name))
    return ENGLISH


# Each interaction is answered in a task of its own, so it can have a language of its own.
_spoken: ContextVar[Language] = ContextVar("language", default=ENGLISH)
current, speak = _spoken.get, _spoken.set


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def _(message: str, /, **fields: object) -> str:
    return current().catalogue.entries.get(message, message).format_map(fields)


def pgettext(context: str, message: str, /, **fields: object) -> str:
    return current().catalogue.entries.get((context, message), message).format_map(fields)


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    """The message may use the field {count}."""
    catalogue, text = current().catalogue, one if count == 1 else many
    if (forms := catalogue.plurals.get(one)) and (form := catalogue.plural(count)) < len(forms):
        text = forms[form]
    return text.format(count=grouped(count), **fields)


def N_(message: str) -> str:
    """Marks text that is translated later, where it is shown."""
    return message


@lru_cache(maxsize=1024)
def _grouped(number: int, locale: str) -> str:
    return format_decimal(number, locale=locale)


def grouped(number: int) -> str:
    """With the language's thousands separator."""
    return _grouped(number, current().locale)
