"""Which servers have the bot, and deleting the data of one a month after it removes the bot."""

from collections.abc import Awaitable, Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field
from datetime import datetime

from bot.game.service.erasure import Erasure
from bot.game.store import servers
from bot.platform import outbox, timers
from bot.platform.clock import Clock, from_seconds, unix_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable
from bot.platform.journal import Journal

DEPARTURES = StoredTable(
    name="departures", key=("server",), other_columns=("removed_at",), player_columns=()
)


async def has_departed(db: Sql, server: int | None) -> bool:
    return server is not None and await DEPARTURES.find(db, server=server) is not None


async def removal_times(db: Sql) -> dict[int, int]:
    return {row["server"]: row["removed_at"] for row in await db.read_heavy(DEPARTURES.select_sql)}


KEPT_DAYS = 30
FORGETTING = "forget servers that have gone"  # the dispatcher's task


@dataclass
class Departures:
    """Tracks the servers that have removed the bot."""

    _db: Database
    _clock: Clock
    _tables: Sequence[StoredTable]
    _erasure: Erasure
    _journal: Journal
    # This spares interactions from other servers a query. It is None until first loaded.
    _departed: set[int] | None = None
    _listeners: list[Callable[[Sql, int], Awaitable[None]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._tables = [table for table in self._tables if "server" in table.columns]

    def listen(self, listener: Callable[[Sql, int], Awaitable[None]]) -> None:
        """Call `listener` with each server that removes the bot, in the same transaction."""
        self._listeners.append(listener)

    def may_have_departed(self, server: int) -> bool:
        """False only if the server is known to have the bot. It makes no query."""
        return self._departed is None or server in self._departed

    async def joined(self, new: Iterable[int]) -> None:
        async with self._db.transaction() as tx:
            await servers.note_bot_joined(tx, new)

    async def logged_in(self, listed: Set[int], is_on_shard: Callable[[int], bool]) -> None:
        """Compare a shard's servers with those it had. Discord does not replay missed removals."""
        known = await servers.with_the_bot(self._db)
        await self.joined(listed - known)
        for server in filter(is_on_shard, known - listed):
            await self.removed(server)

    async def removed(self, server: int) -> None:
        async with self._db.transaction(server) as tx:
            await servers.note_bot_removed(tx, server)
            await DEPARTURES.insert_if_new(tx, server=server, removed_at=unix_seconds(self._clock))
            await outbox.cancel_for_server(tx, server)
            for listener in self._listeners:
                await listener(tx, server)
            tx.wake(FORGETTING)
        if self._departed is not None:
            self._departed.add(server)

    async def returned(self, server: int) -> None:
        if await DEPARTURES.delete(self._db, server=server):
            await timers.look_again(self._db, server)
        if self._departed is not None:
            self._departed.discard(server)

    async def delete_expired(self) -> datetime | None:
        """Delete the rows, in every table with a `server` column, of servers gone for 30 days."""
        departed = await removal_times(self._db)
        self._departed = {*(self._departed or ()), *departed}
        removed_by = unix_seconds(self._clock) - KEPT_DAYS * 86400
        expired = [server for server, when in departed.items() if when <= removed_by]
        for server in expired:
            async with self._db.transaction(server, long_running=True) as tx:
                # It may just have come back.
                if await DEPARTURES.find(tx, server=server, removed_at=departed[server]):
                    for table in self._tables:
                        await tx.write(f"DELETE FROM {table.name} WHERE server = $1", server)
                    await self._journal.forget_server(tx, server)
            self._departed.discard(server)
        if expired:
            await self._journal.save()
            await self._erasure.wipe_soon()
        staying = [when for when in departed.values() if when > removed_by]
        return from_seconds(min(staying) + KEPT_DAYS * 86400) if staying else None
