"""Installs stats."""

from bot.features.stats.game_list import GameList
from bot.features.stats.look_ahead import FITS, WORKING_OUT, LookAheads
from bot.features.stats.service import PlayerStats
from bot.features.stats.views import refusal
from bot.game.kinds import STATS
from bot.game.service.endings import Endings
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    look_aheads = services.build(LookAheads)
    services.get(Endings).listen(STATS, look_aheads.after_ending)
    services.bot.dispatcher.add(WORKING_OUT, look_aheads.work_through_due, every=None)
    services.build(GameList)
    services.build(PlayerStats)


FEATURE = Feature(install=install, tables=[FITS], wording=refusal)
