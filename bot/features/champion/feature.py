"""Installs the champion's role."""

from functools import partial

from bot.features.champion import store
from bot.features.champion.delivery.grants import move_role, remove_from_deleted_player
from bot.features.champion.model import ROLE_REMOVALS, ROLE_UPDATES
from bot.features.champion.service import ChampionRoles, before_erasing
from bot.features.champion.views import refusal
from bot.features.standings.service.champions import Champions
from bot.game.service.erasure import Erasure
from bot.game.wiring import Feature, Services


def install(services: Services) -> None:
    bot = services.bot
    roles = services.add(ChampionRoles(services.db, services.clock, services.get(Champions)))
    services.get(Erasure).listen(before_erasing)
    bot.scheduler.add("see which champions are due", 20, roles.enqueue_due)
    bot.outbox_sender.register(ROLE_UPDATES, partial(move_role, roles), roles.on_failure)
    bot.outbox_sender.register(ROLE_REMOVALS, remove_from_deleted_player)


FEATURE = Feature(install=install, tables=store.TABLES, wording=refusal)
