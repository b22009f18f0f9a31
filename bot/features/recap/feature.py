from functools import partial

from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.recap import store, views
from bot.features.recap.model import CORRECTIONS, POSTS
from bot.features.recap.service import Recaps
from bot.features.standings.service.champions import Champions
from bot.game.views.server_languages import ServerLanguages
from bot.game.wiring import Feature, Parts
from bot.platform.discord.courier import Route


def install(parts: Parts) -> None:
    recaps = parts.add(
        Recaps(parts.db, parts.clock, parts[Tries], parts[Streaks], parts[Champions])
    )
    parts.bot.chores.add("see which recaps are due", 20, recaps.owe_due)
    parts.bot.chores.add("see which recaps are final", 20, recaps.owe_corrections)
    needs = (recaps, parts[ServerLanguages])
    parts.bot.courier.serve(POSTS, Route(partial(views.deliver, *needs), recaps.set_back))
    parts.bot.courier.serve(CORRECTIONS, Route(partial(views.correct, *needs), recaps.corrected))


FEATURE = Feature(install, tables=(store.RECAPS, store.RECAP_POSTS))
