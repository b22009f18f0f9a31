import asyncio
from zoneinfo import ZoneInfo

from bot.features.admin.model import Changes, Contradiction, Hidden, NotHidden, Overview
from bot.features.champion import service as champion
from bot.features.champion import store as champion_roles
from bot.features.daily.service.streaks import Streaks
from bot.features.panel import service as panel
from bot.features.panel import store as panels
from bot.features.recap import store as recaps
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql, Transaction
from bot.text.typed_zones import read_zone


async def _change_recap(tx: Sql, server: int, changes: Changes) -> None:
    schedule = await recaps.load(tx, server)
    if changes.recap_channel or changes.recap_off:
        schedule = schedule._replace(channel=changes.recap_channel, problem=None)
    if changes.recap_hour is not None:
        schedule = schedule._replace(hour=changes.recap_hour)
    await recaps.save(tx, schedule)


def _check(changes: Changes) -> None:
    for one, other in (("recap_channel", "recap_off"), ("champion_role", "champion_off")):
        if getattr(changes, one) and getattr(changes, other):
            raise Contradiction(one, other)
    if changes.hide and changes.restore and changes.hide.id == changes.restore.id:
        raise Contradiction("hide", "restore")


class Admin:
    def __init__(self, db: Database, clock: Clock, streaks: Streaks, members: Members) -> None:
        self._db, self._clock, self._streaks, self._members = db, clock, streaks, members

    async def change(
        self, server: int, changes: Changes, admin: int = 0, locale: str | None = None
    ) -> Overview:
        """Makes all of the changes or none."""
        _check(changes)
        if changes.zone is not None:
            # The first use reads the lists of places.
            changes = changes._replace(zone=await asyncio.to_thread(read_zone, changes.zone))
        if changes != Changes():
            async with self._db.transaction(server) as tx:
                await self._change_server(tx, server, changes, locale)
                await _change_recap(tx, server, changes)
                await self._change_hidden(tx, server, changes)
                if changes.champion_role or changes.champion_off:
                    await champion.choose_role(tx, server, changes.champion_role, admin)
                if changes.panel:
                    await panel.place(tx, server, changes.panel)
        settings = await servers.load(self._db, server)
        return Overview(
            settings,
            self._clock().astimezone(ZoneInfo(settings.zone)),
            await recaps.load(self._db, server),
            await self.hidden(server),
            await champion_roles.load(self._db, server),
            await panels.load(self._db, server),
        )

    async def hidden(self, server: int) -> Hidden:
        return Hidden(*await servers.hidden(self._db, server))

    async def _change_server(
        self, tx: Sql, server_id: int, changes: Changes, locale: str | None
    ) -> None:
        server = await servers.load(tx, server_id)
        if changes.zone and changes.zone != server.zone:
            await self._streaks.excuse_zone_change(tx, server, changes.zone)
            await servers.note_zone_change(tx, server, int(self._clock().timestamp()))
            server = server._replace(zone=changes.zone)
        if changes.private_boards is not None:
            server = server._replace(private_boards=changes.private_boards)
        if changes.language is not None:
            server = server._replace(language=changes.language or None)
            await panel.mark_behind(tx, server_id)
        await servers.save(tx, server._replace(locale=locale or server.locale))

    async def _change_hidden(self, tx: Transaction, server: int, changes: Changes) -> None:
        if changes.hide:
            await self._members.hide(tx, server, changes.hide)
        if changes.restore and not await self._members.restore(tx, server, changes.restore):
            raise NotHidden
        if changes.hide or changes.restore:
            await champion.reconsider(tx, server)
