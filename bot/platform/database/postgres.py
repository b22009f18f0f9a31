"""The PostgreSQL driver."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Self, cast
from urllib.parse import urlsplit

import asyncpg

from bot.errors import DatabaseUnavailable, SetupError
from bot.platform.database.sql import Row

# Leaves time to answer within Discord's 3 s.
DEADLINE = 2.0
REPORT_DEADLINE = 30.0
CONNECTIONS = 10
REPORT_CONNECTIONS = 3

# SQLSTATE classes: connection, read-only, login, no such database, deadlock, permission, disk or
# memory, lock, shutdown, I/O.
_PASSING = ("08", "25006", "28", "3D", "40", "42501", "53", "55", "57", "58")
_NAMED_LOCKS = 0x455343  # the two-number lock space, apart from the one that player ids use


class _Transaction:
    def __init__(self, connection: "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]") -> None:
        self._connection = connection

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        return cast(Sequence[Row], await self._connection.fetch(sql, *args))

    read = report = write

    async def write_many(self, sql: str, rows: Sequence[Row]) -> None:
        await self._connection.executemany(sql, rows)

    async def run_script(self, script: str) -> None:
        await self._connection.execute(script)

    async def tables(self) -> set[str]:
        rows = await self.read("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        return {name for (name,) in rows}

    async def columns(self, table: str) -> set[str]:
        sql = """SELECT column_name FROM information_schema.columns
            WHERE table_schema = current_schema AND table_name = $1"""
        return {name for (name,) in await self.read(sql, table)}


async def _keep_as_is(connection: Any) -> None:
    """We leave no session state behind, so the pool's reset would be a wasted round trip."""


class Postgres:
    _pool: "asyncpg.Pool[asyncpg.Record]"

    def __init__(self, url: str) -> None:
        self._url = url
        parts = urlsplit(url)
        self.name = f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._reports = asyncio.Semaphore(REPORT_CONNECTIONS)

    async def connect(self) -> Self:
        try:
            with self._faults():
                self._pool = await asyncpg.create_pool(
                    self._url,
                    min_size=1,
                    max_size=CONNECTIONS,
                    timeout=10,
                    reset=_keep_as_is,
                    server_settings={"lock_timeout": "1s", "jit": "off"},
                )
        except (ValueError, asyncpg.PostgresError):
            # The driver's words can quote the URL, and with it the password.
            raise SetupError(f"The options in the URL of {self.name} are not valid.") from None
        return self

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except ValueError:  # a bad argument is our bug, though asyncpg calls it an InterfaceError
            raise
        except (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
            why = str(error) or "no answer in time"
            raise DatabaseUnavailable(f"The database {self.name} is unreachable: {why}.") from None
        except asyncpg.PostgresError as error:
            if not (error.sqlstate or "").startswith(_PASSING):
                raise
            why = str(error).partition("\n")[0]
            raise DatabaseUnavailable(f"The database {self.name} says: {why}.") from None

    async def _run(self, deadline: float, sql: str, args: Sequence[object]) -> Sequence[Row]:
        with self._faults():
            async with asyncio.timeout(deadline):
                return cast(Sequence[Row], await self._pool.fetch(sql, *args))

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._run(DEADLINE, sql, args)

    read = write

    async def report(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._reports:
            return await self._run(REPORT_DEADLINE, sql, args)

    @asynccontextmanager
    async def transaction(
        self, lock: int | None = None, *, patient: bool = False
    ) -> AsyncIterator[_Transaction]:
        with self._faults():
            async with (
                asyncio.timeout(None if patient else DEADLINE),
                self._pool.acquire() as connection,
                connection.transaction(),
            ):
                if patient:
                    await connection.execute("SET LOCAL lock_timeout = 0")
                if lock is not None:
                    await connection.execute("SELECT pg_advisory_xact_lock($1)", lock)
                yield _Transaction(connection)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[_Transaction]:
        with self._faults():
            async with (
                self._pool.acquire() as connection,
                connection.transaction(isolation="repeatable_read", readonly=True),
            ):
                yield _Transaction(connection)

    @asynccontextmanager
    async def exclusive(self, name: str) -> AsyncIterator[None]:
        # A connection of its own: the pool stays free, and dropping it frees the lock.
        with self._faults():
            connection = await asyncpg.connect(self._url, timeout=10)
        try:
            with self._faults():
                key = zlib.crc32(name.encode()) >> 1
                await connection.execute("SELECT pg_advisory_lock($1, $2)", _NAMED_LOCKS, key)
            yield
        finally:
            connection.terminate()

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), DEADLINE)
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
            self._pool.terminate()
