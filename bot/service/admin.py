"""A server's settings."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.errors import Refused
from bot.service import calendar
from bot.service.calendar import Clock, Day
from bot.service.dates import read_zone
from bot.service.values import Player
from bot.store import servers
from bot.store.database import Database
from bot.store.servers import Server


class Changes(NamedTuple):
    """None leaves a setting as it is."""

    zone: str | None = None
    recap_channel: int | None = None
    recap_hour: int | None = None
    recap_off: bool | None = None
    private_boards: bool | None = None
    hide: Player | None = None
    restore: Player | None = None


class Overview(NamedTuple):
    server: Server
    hidden: list[str]


def _days_cut_short(now: datetime, old: str, new: str) -> range:
    """Moving the clock forward skips hours in which someone meant to play."""
    before, after = (now.astimezone(ZoneInfo(zone)).replace(tzinfo=None) for zone in (old, new))
    first: Day = calendar.day_of(before.date())
    return range(first, calendar.day_of(after.date()) + 1 if after > before else first)


class Admin:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def change(self, server_id: int, changes: Changes) -> Overview:
        """Makes all of the changes or none."""
        if changes.recap_off and changes.recap_channel:
            raise Refused("Choose either `recap_channel` or `recap_off`. Nothing was changed.")
        if changes != Changes():
            await self._apply(server_id, changes)
        hidden = await servers.hidden(self._db, server_id)
        return Overview(await servers.load(self._db, server_id), list(hidden.values()))

    async def _apply(self, server_id: int, changes: Changes) -> None:
        async with self._db.transaction(server_id) as tx:
            server = await servers.load(tx, server_id)
            if changes.zone is not None:
                zone = read_zone(changes.zone)
                for day in _days_cut_short(self._clock(), server.zone, zone):
                    await servers.excuse(tx, server_id, day)
                server = server._replace(zone=zone)
            if changes.recap_channel or changes.recap_off:
                server = server._replace(recap_channel=changes.recap_channel, recap_problem=None)
            if changes.recap_hour is not None:
                server = server._replace(recap_hour=changes.recap_hour)
            if changes.private_boards is not None:
                server = server._replace(private_boards=changes.private_boards)
            if changes.hide:
                await servers.hide(tx, server_id, changes.hide.id, changes.hide.name)
            if changes.restore and not await servers.restore(tx, server_id, changes.restore.id):
                raise Refused("That player is not hidden. Nothing was changed.")
            await servers.save(tx, server)
