"""The translations. They are read straight from their .po files, so nothing is ever compiled."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter

from babel.messages import Message
from babel.messages.pofile import PoFileError, read_po

log = logging.getLogger(__name__)

FOLDER = Path(__file__).with_name("locales")
# A button's label may have 80 characters, and no English one has a third of that.
_ANY_TEXT_MAY_HAVE = 80
_MOST_GROWTH = 3


class Catalogue:
    """One language's translations. With no entries, it is English."""

    def __init__(self, plural: Callable[[int], int] = lambda count: count != 1) -> None:
        self.plural = plural
        self.entries: dict[str | tuple[str, str], str] = {}  # by text, or by context and text
        self.plurals: dict[str, Sequence[str]] = {}


def path_of(name: str) -> Path:
    return FOLDER / name / "LC_MESSAGES" / "escalator.po"


@cache
def names() -> tuple[str, ...]:
    """The languages that have a catalogue, by the names of their folders."""
    return tuple(sorted(each.name for each in FOLDER.iterdir() if path_of(each.name).exists()))


def _fields(text: str) -> set[tuple[str | None, ...]]:
    parts = Formatter().parse(text)
    return {(name, spec, conversion) for _text, name, spec, conversion in parts if name is not None}


def _forms(text: str | Sequence[str] | None) -> list[str]:
    return [text or ""] if isinstance(text, str | None) else list(text)


def fault_in(message: Message, plural_forms: int) -> str | None:
    """Why a translation cannot be used, if it cannot."""
    english = _forms(message.id)
    forms = _forms(message.string)
    if len(forms) != (plural_forms if message.pluralizable else 1) or not all(
        map(str.strip, forms)
    ):
        return "a form is missing"
    # A form may spell its number out, or give one that the English leaves unsaid.
    optional = _fields("{count}") if message.pluralizable else set()
    try:
        if any(_fields(form) - optional != _fields(english[-1]) - optional for form in forms):
            return "its fields differ from the English"
    except ValueError:
        return "a brace has no partner"
    if max(map(len, forms)) > max(_ANY_TEXT_MAY_HAVE, _MOST_GROWTH * len(english[-1])):
        return "it is too long"
    return None


@cache
def catalogue(name: str) -> Catalogue:
    """Load a language. An entry that is broken, missing or marked fuzzy stays English."""
    try:
        with path_of(name).open(encoding="utf-8-sig") as file:
            messages = read_po(file)
        found = Catalogue(c2py(messages.plural_expr))
    except (PoFileError, ValueError, LookupError) as error:
        log.warning("The %s translation cannot be read, and is left out: %s", name, error)
        return Catalogue()
    for message in messages:
        english = _forms(message.id)[0]
        forms = _forms(message.string)
        if not english or message.fuzzy or not any(forms):
            continue
        if fault := fault_in(message, messages.num_plurals):
            log.warning("The %s translation of %r is left out: %s", name, english, fault)
        elif message.pluralizable:
            found.plurals[english] = forms
        else:
            found.entries[(message.context, english) if message.context else english] = forms[0]
    return found
