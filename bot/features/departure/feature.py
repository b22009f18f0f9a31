from bot.features.departure.service import Departures
from bot.features.departure.store import DEPARTURES
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    departures = parts.add(Departures(parts.db, parts.clock, parts.tables))
    parts.bot.chores.add("forget servers that have gone", 60, departures.forget_the_long_gone)


FEATURE = Feature(install, tables=(DEPARTURES,))
