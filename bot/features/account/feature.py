from bot.features.account.service import Accounts
from bot.game.service.games import Games
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    parts.add(Accounts(parts.db, parts.clock, parts.tables, parts[Games].kinds))


FEATURE = Feature(install)
