"""Installs the list of games."""

from bot.features.history.service import History
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.add(History(services.db, services.clock))


FEATURE = Feature(install=install)
