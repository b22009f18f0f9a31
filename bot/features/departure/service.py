from collections.abc import Sequence

from bot.features.departure import store
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.database.tables import StoredTable

KEPT_DAYS = 30


class Departures:
    def __init__(self, db: Database, clock: Clock, tables: Sequence[StoredTable]) -> None:
        self._db, self._clock = db, clock
        self._tables = [table for table in tables if "server" in table.columns]
        # So that an interaction from any other server costs no query. None until first read.
        self._away: set[int] | None = None

    def may_be_away(self, server: int) -> bool:
        return self._away is None or server in self._away

    async def removed(self, server: int) -> None:
        async with self._db.transaction(server) as tx:
            await store.add(tx, server, int(self._clock().timestamp()))
            await outbox.forgive(tx, server)
        if self._away is not None:
            self._away.add(server)

    async def returned(self, server: int) -> None:
        await store.remove(self._db, server)
        if self._away is not None:
            self._away.discard(server)

    async def forget_the_long_gone(self) -> None:
        away = await store.everyone(self._db)
        self._away = {*(self._away or ()), *away}
        removed_by = int(self._clock().timestamp()) - KEPT_DAYS * 86400
        for server in (server for server, when in away.items() if when <= removed_by):
            async with self._db.transaction(server, patient=True) as tx:
                if await store.is_due(tx, server, removed_by):  # it may just have come back
                    for table in self._tables:
                        await store.erase(tx, table, server)
            self._away.discard(server)
