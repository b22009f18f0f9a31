"""The languages on offer, and their names as people type them."""

from dataclasses import dataclass

from babel import Locale

from bot.errors import Unreadable
from bot.text import catalogues
from bot.text.language import ENGLISH, language_for, pgettext, using_language
from bot.text.places import plain

AUTOMATIC = "auto"


@dataclass(eq=False)
class UnknownLanguage(Unreadable):
    """The text names no language that the bot has."""


def name_of(code: str) -> str:
    """A language's name for itself."""
    with using_language(language_for(code)):
        # Translators: do not translate this. Write the name of your own language.
        return pgettext("the name of this language", "English")


def language_names() -> dict[str, str]:
    """Each language's name, by its code. A menu has room for 24 and the automatic choice."""
    codes = [ENGLISH.code, *(name.replace("_", "-") for name in catalogues.names())]
    return {code: name_of(code) for code in codes[:24]}


def read_language(text: str) -> str:
    """The code of a language typed as a code, or as its name in itself or in English."""
    typed = plain(text)
    if typed in (AUTOMATIC, "automatic"):
        return AUTOMATIC
    for code, name in language_names().items():
        general = code.partition("-")[0]
        in_english = Locale(ENGLISH.code).languages.get(general, general)
        if typed == plain(name) or typed.partition(" ")[0] in (
            general,
            plain(in_english),
            plain(name).split()[0],
        ):
            return code
    raise UnknownLanguage
