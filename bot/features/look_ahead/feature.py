"""Installs the estimate of look-ahead."""

from bot.features.look_ahead import store
from bot.features.look_ahead.service.estimates import LookAheads
from bot.game.kinds import STATS
from bot.game.service.endings import Endings
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    look_aheads = services.add(
        LookAheads(
            db=services.db, worker=services.worker, clock=services.clock, kinds=services.kinds
        )
    )
    services.get(Endings).listen(STATS, look_aheads.after_ending)
    services.bot.scheduler.add("work out how far players look", 2, look_aheads.work_through_due)


FEATURE = Feature(install=install, tables=(store.FITS,))
