from functools import partial

from bot.features.champion import store
from bot.features.champion.model import CROWNINGS, UNCROWNINGS
from bot.features.champion.service import Crownings, take_back
from bot.features.champion.views import roles
from bot.features.champion.views.wording import refusal
from bot.features.standings.service.champions import Champions
from bot.game.service.erasure import Erasure
from bot.game.wiring import Feature, Parts
from bot.platform.discord.courier import Route


def install(parts: Parts) -> None:
    bot, crownings = parts.bot, Crownings(parts.db, parts.clock, parts[Champions])
    parts[Erasure].listen(take_back)
    bot.chores.add("see which champions are due", 20, crownings.owe_due)
    bot.courier.serve(
        CROWNINGS, Route(partial(roles.move_role, bot, crownings), crownings.set_back)
    )
    bot.courier.serve(UNCROWNINGS, Route(partial(roles.take_from_deleted, bot)))


FEATURE = Feature(install, store.TABLES, wording=refusal)
