from functools import partial

from bot.features.panel import views
from bot.features.panel.model import UPDATES
from bot.features.panel.service import Panels
from bot.features.panel.store import PANELS
from bot.game.views.server_languages import ServerLanguages
from bot.game.wiring import Feature, Parts
from bot.platform.discord.courier import Route


def install(parts: Parts) -> None:
    panels = Panels(parts.db, parts.clock)
    parts.bot.chores.add("see which panels are behind", 30, panels.owe_due)
    deliver = partial(views.deliver, panels, parts[ServerLanguages])
    parts.bot.courier.serve(UPDATES, Route(deliver, panels.set_back))


FEATURE = Feature(install, tables=(PANELS,))
