"""Installs the welcome."""

from functools import partial

from bot.features.welcome.delivery import post_welcome
from bot.features.welcome.model import WELCOMES
from bot.features.welcome.service import Welcomes
from bot.features.welcome.store import GREETINGS
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.add(Welcomes(services.db, services.clock))
    send = partial(post_welcome, services.get(ServerLanguages))
    services.bot.outbox_sender.register(WELCOMES, send)


FEATURE = Feature(install=install, tables=(GREETINGS,))
