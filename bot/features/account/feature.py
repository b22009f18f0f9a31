"""Installs the account feature."""

from bot.features.account.service import Accounts
from bot.game.service.games import Games
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    services.add(Accounts(services.db, services.clock, services.tables, services.get(Games).kinds))


FEATURE = Feature(install=install)
