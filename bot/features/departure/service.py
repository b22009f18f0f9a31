"""Recording that a server removed the bot, and deleting its data a month later."""

from collections.abc import Callable, Iterable, Sequence, Set

from bot.features.departure import store
from bot.game.service.erasure import Erasure
from bot.platform import outbox
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database
from bot.platform.database.tables import StoredTable
from bot.platform.journal import Journal

KEPT_DAYS = 30


class Departures:
    """Tracks the servers that have removed the bot."""

    def __init__(
        self,
        db: Database,
        clock: Clock,
        tables: Sequence[StoredTable],
        erasure: Erasure,
        journal: Journal,
    ) -> None:
        self._erasure = erasure
        self._journal = journal
        self._db = db
        self._clock = clock
        self._tables = [table for table in tables if "server" in table.columns]
        # This spares interactions from other servers a query. It is None until first loaded.
        self._departed: set[int] | None = None

    def may_have_departed(self, server: int) -> bool:
        """False only if the server is known to have the bot. It makes no query."""
        return self._departed is None or server in self._departed

    async def joined(self, servers: Iterable[int]) -> None:
        async with self._db.transaction() as tx:
            await store.add_joined(tx, servers)

    async def logged_in(self, listed: Set[int], is_on_shard: Callable[[int], bool]) -> None:
        """Compare a shard's servers with those it had. Discord does not replay missed removals."""
        known = await store.joined(self._db)
        await self.joined(listed - known)
        for server in filter(is_on_shard, known - listed):
            await self.removed(server)

    async def removed(self, server: int) -> None:
        async with self._db.transaction(server) as tx:
            await store.add(tx, server, unix_seconds(self._clock))
            await outbox.cancel_for_server(tx, server)
        if self._departed is not None:
            self._departed.add(server)

    async def returned(self, server: int) -> None:
        await store.remove(self._db, server)
        if self._departed is not None:
            self._departed.discard(server)

    async def delete_expired(self) -> None:
        """Delete the rows, in every table with a `server` column, of servers gone for 30 days."""
        departed = await store.removal_times(self._db)
        self._departed = {*(self._departed or ()), *departed}
        removed_by = unix_seconds(self._clock) - KEPT_DAYS * 86400
        expired = [server for server, when in departed.items() if when <= removed_by]
        for server in expired:
            async with self._db.transaction(server, long_running=True) as tx:
                if await store.is_due(tx, server, removed_by):  # it may just have come back
                    for table in self._tables:
                        await store.erase(tx, table, server)
                    await self._journal.forget_server(tx, server)
            self._departed.discard(server)
        if expired:
            await self._journal.save()
            await self._erasure.wipe_soon()
