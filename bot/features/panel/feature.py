"""Installs the panel."""

from functools import partial

from bot.features.panel.delivery import delete_panel, update_panel
from bot.features.panel.model import REMOVALS, UPDATES
from bot.features.panel.service import Panels
from bot.features.panel.store import PANELS
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    panels = services.add(Panels(services.db, services.clock))
    services.bot.scheduler.add("see which panels are behind", 30, panels.enqueue_due)
    send = partial(update_panel, panels, services.get(ServerLanguages))
    services.bot.outbox_sender.register(UPDATES, send, panels.on_failure)
    services.bot.outbox_sender.register(REMOVALS, delete_panel)


FEATURE = Feature(install=install, tables=(PANELS,))
