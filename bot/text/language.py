"""The current language, and the functions by which Babel finds the text to translate.

A message is a whole sentence or a whole label, with named fields. A comment above it that starts
with "Translators:" travels with it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache

from babel import localedata
from babel.numbers import format_decimal

from bot.text import catalogues


@dataclass(frozen=True, kw_only=True)
class Language:
    """A language that the bot can write in."""

    code: str  # as stored, and as Discord writes it
    locale: str  # Babel's name for it, which decides numbers, lists and dates
    catalogue: catalogues.Catalogue


ENGLISH = Language(code="en", locale="en_GB", catalogue=catalogues.Catalogue())


@lru_cache(maxsize=128)
def language_for(code: str | None) -> Language:
    """The language for a code such as pt-BR. It falls back on the code without its region.

    A code with no catalogue gets English.
    """
    exact = (code or "").replace("-", "_")
    for name in (exact, exact.partition("_")[0]):
        if code and name in catalogues.names():
            locale = next(filter(localedata.exists, (exact, name)), ENGLISH.locale)
            return Language(code=code, locale=locale, catalogue=catalogues.catalogue(name))
    return ENGLISH


# Each interaction is answered in a task of its own, so it can have a language of its own.
_language: ContextVar[Language] = ContextVar("language", default=ENGLISH)
current_language = _language.get
set_language = _language.set


@contextmanager
def using_language(language: Language) -> Iterator[None]:
    """Set the language for the length of a block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def _(message: str, /, **fields: object) -> str:
    """Translate a message, and fill in its fields."""
    text = current_language().catalogue.entries.get(message, message)
    return text.format_map(fields) if fields else text


def pgettext(context: str, message: str, /, **fields: object) -> str:
    """Like `_`, for a message whose translation depends on where it is used."""
    return current_language().catalogue.entries.get((context, message), message).format_map(fields)


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    """Translate the form of a message that suits `count`, which it may use as {count}.

    That has the language's thousands separator. A score never does, so pass one as a field too.
    """
    catalogue = current_language().catalogue
    text = one if count == 1 else many
    if (forms := catalogue.plurals.get(one)) and (form := catalogue.plural(count)) < len(forms):
        text = forms[form]
    return text.format_map({"count": grouped(count), **fields})


def N_(message: str) -> str:
    """Marks text that is translated later, where it is shown."""
    return message


@lru_cache(maxsize=1024)
def _grouped(number: int, locale: str) -> str:
    return format_decimal(number, locale=locale)


def grouped(number: int) -> str:
    """A number with the language's thousands separator."""
    return _grouped(number, current_language().locale)
