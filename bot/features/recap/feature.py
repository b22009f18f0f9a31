from functools import partial

from bot.features.daily.service.streaks import Streaks
from bot.features.recap import store, views
from bot.features.recap.service import Recaps
from bot.game.wiring import Feature, Parts


def install(parts: Parts) -> None:
    recaps = parts.add(Recaps(parts.db, parts.clock, parts[Streaks]))
    parts.bot.chores.add("post recaps", 20, partial(views.post_due, parts.bot, recaps))


FEATURE = Feature(install, tables=(store.RECAPS,))
