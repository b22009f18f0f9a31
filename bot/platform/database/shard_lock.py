"""The PostgreSQL locks by which one bot, and no other, runs each shard of a database."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

import asyncpg

from bot.errors import DatabaseUnavailable
from bot.platform.database import lock_ids
from bot.platform.database.instance_lock import AlreadyRunning
from bot.platform.database.postgres import CONNECT_DEADLINE, SHARDS_HELD, Postgres

log = logging.getLogger(__name__)

WAIT_SECONDS = 60  # for the bot before this one to stop
HEARTBEAT_SECONDS = 5
# A lock's key holds the number of shards too, since shards of different counts overlap.
_SHARD_BITS = 17
_COUNTS = 2**14


class _ShardLock:
    """Holds the locks on a connection of their own, and takes them again if that is lost."""

    def __init__(self, db: Postgres, shard_count: int, shards: Sequence[int]) -> None:
        self._db = db
        self._count_key = (shard_count - 1) % _COUNTS
        self._keys = [self._count_key << _SHARD_BITS | shard for shard in shards]
        self._connection: asyncpg.Connection[asyncpg.Record] | None = None
        self._pid = 0  # of the connection that last held the locks

    def release(self) -> None:
        if self._connection:
            self._connection.terminate()
            self._connection = None

    async def _try(self) -> set[int] | None:
        """Take the locks, or else return the server processes that are in the way."""
        self.release()
        connection = self._connection = await self._db.lock_connection()
        with self._db.translating_errors():
            async with asyncio.timeout(CONNECT_DEADLINE):
                pid, has_all = (
                    await connection.fetch(
                        f"""SELECT pg_backend_pid(),
                            bool_and(pg_try_advisory_lock({lock_ids.SHARDS}, key))
                        FROM unnest(CAST($1 AS INTEGER[])) AS key""",
                        self._keys,
                    )
                )[0]
                holders = {
                    row["pid"]
                    for row in await connection.fetch(SHARDS_HELD)
                    if row["key"] in self._keys or row["key"] >> _SHARD_BITS != self._count_key
                }
        if has_all and holders == {pid}:
            self._pid = pid
            return None
        self.release()
        return holders - {pid}

    async def take(self) -> None:
        """Wait for a bot that is being replaced to stop."""
        until = time.monotonic() + WAIT_SECONDS
        if await self._try() is None:
            return
        log.warning(
            "Another bot runs this shard on %s. Waiting up to %d s for it to stop.",
            self._db.name,
            WAIT_SECONDS,
        )
        while time.monotonic() < until:
            await asyncio.sleep(random.uniform(0.2, 1))  # two that wait must not keep colliding
            if await self._try() is None:
                return
        raise AlreadyRunning(
            f"Another escalator-bot still runs this shard on {self._db.name}, after "
            f"{WAIT_SECONDS} s. Stop that one first. Bots that share a database need the same "
            "`shard_count`, and each its own `shard_ids`."
        )

    async def _is_held(self) -> bool:
        with suppress(DatabaseUnavailable), self._db.translating_errors():
            if self._connection:
                await self._connection.execute("SELECT 1", timeout=CONNECT_DEADLINE)
                return True
        return False

    async def keep(self, on_lost: Callable[[], None]) -> None:
        """Return only if another bot took the shard while the database could not be reached."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            with suppress(DatabaseUnavailable):
                # Our own lost connection may linger on the server for a while.
                if not await self._is_held() and (await self._try() or set()) - {self._pid}:
                    on_lost()
                    return


@asynccontextmanager
async def hold(
    db: Postgres, shard_count: int, shards: Sequence[int], on_lost: Callable[[], None]
) -> AsyncIterator[None]:
    """Hold these shards' locks. `on_lost` must end the block, which then raises AlreadyRunning."""
    lock = _ShardLock(db, shard_count, shards)
    try:
        await lock.take()
        keeping = asyncio.create_task(lock.keep(on_lost))
        try:
            yield
        finally:
            if not keeping.cancel():
                keeping.result()
                raise AlreadyRunning(
                    f"Another escalator-bot took this shard on {db.name} while this one was cut "
                    "off from it. This one has stopped, so that nothing is answered twice."
                )
    finally:
        lock.release()
