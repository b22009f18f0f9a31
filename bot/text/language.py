"""The language being spoken, and the marks by which Babel finds the text to translate.

A message is a whole sentence or a whole label, with named fields. A comment above it that starts
with "Translators:" travels with it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from babel.numbers import format_decimal


class Language(NamedTuple):
    locale: str  # Babel's name for it, which decides numbers, lists and dates
    catalogue: NullTranslations


ENGLISH = Language("en_GB", NullTranslations())

# Each interaction is answered in a task of its own, so it can have a language of its own.
_spoken: ContextVar[Language] = ContextVar("language", default=ENGLISH)
current = _spoken.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def _(message: str, /, **fields: object) -> str:
    return current().catalogue.gettext(message).format_map(fields)


def pgettext(context: str, message: str, /, **fields: object) -> str:
    return current().catalogue.pgettext(context, message).format_map(fields)


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    """The message may use the field {count}."""
    return current().catalogue.ngettext(one, many, count).format(count=grouped(count), **fields)


def N_(message: str) -> str:
    """Marks text that is translated later, where it is shown."""
    return message


@lru_cache(maxsize=1024)
def _grouped(number: int, locale: str) -> str:
    return format_decimal(number, locale=locale)


def grouped(number: int) -> str:
    """With the language's thousands separator."""
    return _grouped(number, current().locale)
