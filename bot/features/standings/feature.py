from bot.features.daily.model import TRIES
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.standings import store
from bot.features.standings.service import Standings, retract_totals, update_totals
from bot.features.standings.views.leaderboard import standings_button
from bot.game.service.endings import Endings
from bot.game.views.board import BoardScreens, Spot
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    parts.add(Standings(parts.db, parts.kinds, parts[Tries], parts[Streaks]))
    parts[Endings].listen(TRIES, update_totals)
    parts[Endings].listen_for_reopening(TRIES, retract_totals)
    parts[BoardScreens].offer(Spot.FURTHER, standings_button)


FEATURE = Feature(install, tables=(store.TOTALS,))
