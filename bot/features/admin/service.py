from bot.features.admin.model import Changes, NotHidden, Overview, RecapOnAndOff
from bot.features.daily.service.streaks import Streaks
from bot.features.recap import store as recaps
from bot.game.store import servers
from bot.platform.database.sql import Database, Sql
from bot.text.typed_zones import read_zone


async def _change_recap(tx: Sql, server: int, changes: Changes) -> None:
    schedule = await recaps.load(tx, server)
    if changes.recap_channel or changes.recap_off:
        schedule = schedule._replace(channel=changes.recap_channel, problem=None)
    if changes.recap_hour is not None:
        schedule = schedule._replace(hour=changes.recap_hour)
    await recaps.save(tx, schedule)


async def _change_hidden(tx: Sql, server: int, changes: Changes) -> None:
    if changes.hide:
        await servers.hide(tx, server, changes.hide.id, changes.hide.name)
    if changes.restore and not await servers.restore(tx, server, changes.restore.id):
        raise NotHidden


class Admin:
    def __init__(self, db: Database, streaks: Streaks) -> None:
        self._db, self._streaks = db, streaks

    async def change(self, server: int, changes: Changes) -> Overview:
        """Makes all of the changes or none."""
        if changes.recap_off and changes.recap_channel:
            raise RecapOnAndOff
        if changes != Changes():
            async with self._db.transaction(server) as tx:
                await self._change_server(tx, server, changes)
                await _change_recap(tx, server, changes)
                await _change_hidden(tx, server, changes)
        return Overview(
            await servers.load(self._db, server),
            await recaps.load(self._db, server),
            list((await servers.hidden(self._db, server)).values()),
        )

    async def _change_server(self, tx: Sql, server_id: int, changes: Changes) -> None:
        server = await servers.load(tx, server_id)
        if changes.zone is not None:
            zone = read_zone(changes.zone)
            await self._streaks.excuse_zone_change(tx, server, zone)
            server = server._replace(zone=zone)
        if changes.private_boards is not None:
            server = server._replace(private_boards=changes.private_boards)
        await servers.save(tx, server)
