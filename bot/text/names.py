"""Display names, which their owners choose, kept as plain text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import regex

from bot.text.formats import all_of
from bot.text.language import _, ngettext

_JOINERS = "\u200c\u200d"  # emoji and some scripts need them
_LEFT_TO_RIGHT = "\u200e"
_BREAK = "\u200b"
# Hangul fillers count as letters and the blank Braille pattern as a symbol, but neither shows.
_VISIBLE = regex.compile(r"[^\s\p{M}\p{C}\p{Default_Ignorable_Code_Point}\u2800\U0001d159]")


@lru_cache(maxsize=2048)  # every press cleans its player's name
def clean(name: str) -> str:
    """A display name made fit to store: one line, with no control characters."""
    kept = []
    placeholders = 0
    for char in name[:32]:
        category = unicodedata.category(char)
        # A tall stack of accents would spill over other rows.
        placeholders = placeholders + 1 if category in ("Mn", "Me") else 0
        if char.isspace():
            kept.append(" ")
        elif placeholders <= 3 and (category not in ("Cc", "Cf", "Cs") or char in _JOINERS):
            kept.append(char)
    return " ".join("".join(kept).split()).strip(_JOINERS)


def plain(name: str) -> str:
    """A clean name, for where there is no markup. One that shows nothing becomes "Someone"."""
    return name if _VISIBLE.search(name) else _("Someone")


def escape(name: str) -> str:
    """A clean name, made safe for the middle of a line of markdown."""
    text = re.sub(r"([\\*_~|`\[\]<>])", r"\\\1", plain(name))
    # Mentions, links, invites and :emoji: are found by patterns that ignore backslashes.
    text = re.sub(r"([@:<]|\.(?=\w\w))", rf"\1{_BREAK}", text)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        # Without these marks, the name would pull the numbers beside it into its own direction.
        return f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}"
    return text


def first_few(names: Sequence[str], most: int) -> str:
    """Clean names as markdown, with those past `most` only counted."""
    shown = [escape(name) for name in names[:most]]
    if more := len(names) - len(shown):
        # Translators: the last item in a list of players' names.
        shown.append(ngettext("{count} more", "{count} more", more))
    return all_of(shown)


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """Clean names by id, for a menu. Those that read alike get the last digits of their ids."""
    alike = Counter(plain(name).casefold() for name in names.values())
    return {
        id_: plain(name) + (f" (…{id_ % 10_000:04})" if alike[plain(name).casefold()] > 1 else "")
        for id_, name in names.items()
    }
