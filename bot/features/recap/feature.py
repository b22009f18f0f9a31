from functools import partial

from bot.features.daily.service.streaks import Streaks
from bot.features.recap import store, views
from bot.features.recap.model import POSTS
from bot.features.recap.service import Recaps
from bot.game.wiring import Feature, Parts
from bot.platform.discord.courier import Route


def install(parts: Parts) -> None:
    recaps = parts.add(Recaps(parts.db, parts.clock, parts[Streaks]))
    parts.bot.chores.add("see which recaps are due", 20, recaps.owe_due)
    parts.bot.courier.serve(POSTS, Route(partial(views.deliver, recaps), recaps.set_back))


FEATURE = Feature(install, tables=(store.RECAPS,))
