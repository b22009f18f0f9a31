"""Installs stats."""

from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.standings.service import Leaderboards
from bot.features.stats.game_list import GameList
from bot.features.stats.look_ahead import FITS, WORKING_OUT, LookAheads
from bot.features.stats.service import PlayerStats
from bot.features.stats.views import refusal
from bot.game.kinds import STATS
from bot.game.service.endings import Endings
from bot.game.service.members import Members
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    look_aheads = services.add(
        LookAheads(
            db=services.db, worker=services.worker, clock=services.clock, kinds=services.kinds
        )
    )
    services.get(Endings).listen(STATS, look_aheads.after_ending)
    services.bot.dispatcher.add(WORKING_OUT, look_aheads.work_through_due, every=None)
    services.add(GameList(services.db, services.clock))
    services.add(
        PlayerStats(
            db=services.db,
            kinds=services.kinds,
            tries=services.get(Tries),
            streaks=services.get(Streaks),
            puzzles=services.get(Puzzles),
            look_aheads=look_aheads,
            leaderboards=services.get(Leaderboards),
            members=services.get(Members),
        )
    )


FEATURE = Feature(install=install, tables=[FITS], wording=refusal)
