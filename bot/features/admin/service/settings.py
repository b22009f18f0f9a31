"""Changing a server's settings."""

import asyncio
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.features.admin.model import Contradiction, NotHidden, ServerSettings, SettingChanges
from bot.features.champion import service as champion
from bot.features.champion import store as champion_store
from bot.features.daily.service.streaks import Streaks
from bot.features.panel import service as panel
from bot.features.panel import store as panel_store
from bot.features.recap import store as recap_store
from bot.features.recap.service.schedule import post_now
from bot.game import days
from bot.game.model import HiddenPlayers
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql, Transaction
from bot.platform.journal import Journal
from bot.text.typed_zones import read_zone


async def _change_recap(tx: Sql, server: int, changes: SettingChanges) -> None:
    schedule = await recap_store.load(tx, server)
    if changes.recap_channel or changes.recap_off:
        schedule = replace(schedule, channel=changes.recap_channel, problem=None)
    if changes.recap_hour is not None:
        schedule = replace(schedule, hour=changes.recap_hour)
    await recap_store.save(tx, schedule)


def _check_consistent(changes: SettingChanges) -> None:
    if changes.recap_channel and changes.recap_off:
        raise Contradiction("recap_channel", "recap_off")
    if changes.champion_role and changes.champion_off:
        raise Contradiction("champion_role", "champion_off")
    if changes.hide and changes.restore and changes.hide.id == changes.restore.id:
        raise Contradiction("hide", "restore")


class Admin:
    """Applies an admin's changes to the features that own each setting."""

    def __init__(
        self, db: Database, clock: Clock, streaks: Streaks, members: Members, journal: Journal
    ) -> None:
        self._journal = journal
        self._db = db
        self._clock = clock
        self._streaks = streaks
        self._members = members

    async def change(
        self, server: int, changes: SettingChanges, admin: int = 0, locale: str | None = None
    ) -> ServerSettings:
        """Make all of the changes or none, and return the settings as they now are."""
        _check_consistent(changes)
        if changes.zone is not None:
            # This runs in a thread, because its first use loads the lists of places.
            changes = replace(changes, zone=await asyncio.to_thread(read_zone, changes.zone))
        if changes != SettingChanges():
            async with self._db.transaction(server) as tx:
                await self._change_server(tx, server, changes, locale)
                await _change_recap(tx, server, changes)
                await self._change_hidden(tx, server, changes)
                if changes.champion_role or changes.champion_off:
                    await champion.choose_role(tx, server, changes.champion_role, admin)
                if changes.panel:
                    await panel.place(tx, server, changes.panel)
                if changes.panel_off:
                    await panel.remove(tx, server)
                if changes.post_now:
                    zone = (await servers.load(tx, server)).zone
                    await post_now(tx, server, days.today(self._clock(), zone))
        if changes.hide or changes.restore:
            await self._journal.save()
        settings = await servers.load(self._db, server)
        return ServerSettings(
            server=settings,
            local_time=self._clock().astimezone(ZoneInfo(settings.zone)),
            recap=await recap_store.load(self._db, server),
            hidden=await self.hidden(server),
            champion=await champion_store.load(self._db, server),
            panel=await panel_store.load(self._db, server),
        )

    async def hidden(self, server: int) -> HiddenPlayers:
        return await servers.hidden(self._db, server)

    async def _change_server(
        self, tx: Sql, server_id: int, changes: SettingChanges, locale: str | None
    ) -> None:
        server = await servers.load(tx, server_id)
        if changes.zone and changes.zone != server.zone:
            await self._streaks.excuse_zone_change(tx, server, changes.zone)
            await servers.note_zone_change(tx, server, unix_seconds(self._clock))
            server = replace(server, zone=changes.zone)
            await panel.mark_outdated(tx, server_id)
        if changes.private_boards is not None:
            server = replace(server, private_boards=changes.private_boards)
        if changes.language is not None:
            server = replace(server, language=changes.language or None)
            await panel.mark_outdated(tx, server_id)
            await recap_store.mark_changed_on(tx, server_id)
        await servers.save(tx, replace(server, locale=locale or server.locale))

    async def _change_hidden(self, tx: Transaction, server: int, changes: SettingChanges) -> None:
        if changes.hide:
            await self._members.hide(tx, server, changes.hide)
        if changes.restore and not await self._members.restore(tx, server, changes.restore):
            raise NotHidden
        if changes.hide or changes.restore:
            await champion.recheck_winners(tx, server)
