"""Playing in another language, while pressing buttons by their English names."""

from collections import defaultdict
from contextlib import contextmanager

from bot.cli.demo_server.simulator import with_locales
from bot.text.language import language_for
from tests.support.screen import Screen

SHIPPED = ["de", "es-ES", "es-419", "fr", "ja", "pt-BR", "ru", "tr"]


@contextmanager
def playing_in(code, server=None):
    english = defaultdict(list)
    for text, translated in language_for(code).catalogue.entries.items():
        if isinstance(text, str):
            english[translated].append(text[:1].upper() + text[1:])
    english |= {
        label[:1].upper() + label[1:]: texts
        for label, texts in english.items()
        if label[:1].upper() + label[1:] not in english
    }
    Screen.english = dict(english)
    try:
        with with_locales(code, server or code):
            yield
    finally:
        Screen.english = {}
