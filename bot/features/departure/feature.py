"""Installs the departure feature."""

from bot.features.departure.service import Departures
from bot.features.departure.store import DEPARTURES, JOINED
from bot.game.service.erasure import Erasure
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    departures = services.add(
        Departures(
            services.db, services.clock, services.tables, services.get(Erasure), services.journal
        )
    )
    services.bot.scheduler.add("forget servers that have gone", 60, departures.delete_expired)


FEATURE = Feature(install=install, tables=(DEPARTURES, JOINED))
