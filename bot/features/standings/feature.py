from functools import partial

from bot.features.daily.model import TRIES
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.standings import store
from bot.features.standings.service.champions import Champions
from bot.features.standings.service.leaderboards import Leaderboards
from bot.features.standings.service.records import Records
from bot.features.standings.service.totals import Totals
from bot.features.standings.views.leaderboard import offer_standings
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.members import Members
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    db, totals = parts.db, parts.add(Totals(parts.clock))
    parts.add(Leaderboards(db, parts[Tries], parts[Members]))
    parts.add(Records(db, parts.kinds, parts[Tries], parts[Streaks], parts[Puzzles]))
    parts.add(Champions(db, parts[Tries]))
    parts[Endings].listen(TRIES, totals.after_ending)
    parts[Endings].listen_for_reopening(TRIES, totals.after_reopening)
    parts[Members].listen(totals.refresh)
    parts[Erasure].listen(totals.before_erasing)
    parts[BoardScreens].offer(Spot.FURTHER, offer_standings)
    parts.bot.chores.add("clear empty counts", 600, partial(store.clear_empty_counts, db))


FEATURE = Feature(install, store.TABLES)
