"""The PostgreSQL driver."""

import asyncio
import ssl
import zlib
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, Self, TypeAlias, cast
from urllib.parse import urlsplit

import asyncpg

from bot.errors import DatabaseUnavailable, SetupError
from bot.platform.database.sql import LOCK_DEADLINE, Row

# These deadlines are in seconds. DEADLINE leaves time to answer before Discord needs a deferral.
DEADLINE = 1.8
CONNECT_DEADLINE = 10.0
HEAVY_READ_DEADLINE = 30.0
LONG_RUNNING_DEADLINE = 3600.0  # for one statement of a migration or a copy
# A process opens up to four more for locks, so eight processes fit PostgreSQL's default of 100.
CONNECTIONS = 7
HEAVY_READ_CONNECTIONS = 3

# SQLSTATE classes: connection, read-only, login, no such database, deadlock, permission, disk or
# memory, lock, shutdown, I/O, corruption.
_TEMPORARY = ("08", "25006", "28", "3D", "40", "42501", "53", "55", "57", "58", "XX001", "XX002")
_NAMED_LOCKS = 0x455343  # the two-number lock space, apart from the one that player ids use

_Pooled: TypeAlias = "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]"


class _Transaction:
    """Runs statements on one pooled connection, each within `deadline` seconds."""

    def __init__(self, connection: _Pooled, deadline: float | None) -> None:
        self._connection = connection
        self._deadline = deadline

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        async with asyncio.timeout(self._deadline):
            return cast(Sequence[Row], await self._connection.fetch(sql, *args))

    read = read_heavy = write

    async def write_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        async with asyncio.timeout(self._deadline):
            await self._connection.executemany(sql, rows)

    async def run_script(self, script: str) -> None:
        async with asyncio.timeout(self._deadline):
            await self._connection.execute(script)

    async def lock(self, key: int) -> None:
        await self.write("SELECT pg_advisory_xact_lock($1)", key)

    async def tables(self) -> set[str]:
        rows = await self.read("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        return {name for (name,) in rows}

    async def columns(self, table: str) -> set[str]:
        sql = """SELECT column_name FROM information_schema.columns
            WHERE table_schema = current_schema AND table_name = $1"""
        return {name for (name,) in await self.read(sql, table)}


async def _configure_connection(connection: Any) -> None:
    # These are not sent as start-up parameters, because PgBouncer refuses those.
    async with asyncio.timeout(CONNECT_DEADLINE):
        try:
            await connection.execute("SET lock_timeout = '1s'; SET jit = off")
        except asyncio.CancelledError:
            connection.terminate()
            raise


async def _skip_reset(connection: Any) -> None:
    """We leave no session state behind, so the pool's reset would be a wasted round trip."""


class Postgres:
    """A `Database` on a pool of PostgreSQL connections."""

    _pool: "asyncpg.Pool[asyncpg.Record]"

    def __init__(self, url: str) -> None:
        self._url = url
        parts = urlsplit(url)
        self.name = f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._heavy_reads = asyncio.Semaphore(HEAVY_READ_CONNECTIONS)

    async def connect(self) -> Self:
        try:
            with self._translating_errors():
                self._pool = await asyncpg.create_pool(
                    self._url,
                    min_size=1,
                    max_size=CONNECTIONS,
                    timeout=CONNECT_DEADLINE,
                    init=_configure_connection,
                    reset=_skip_reset,
                )
        except (ValueError, asyncpg.PostgresError):
            # The driver's words can quote the URL, and with it the password.
            raise SetupError(f"The options in the URL of {self.name} are not valid.") from None
        return self

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        """Turn the driver's temporary errors into DatabaseUnavailable."""
        try:
            yield
        except ssl.SSLCertVerificationError as error:
            why = f"has a certificate that is not trusted: {error.verify_message}"
            raise DatabaseUnavailable(f"The database {self.name} {why}.") from None
        except ValueError:  # a bad argument is our bug, though asyncpg calls it an InterfaceError
            raise
        except (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
            why = str(error) or "no answer in time"
            raise DatabaseUnavailable(f"The database {self.name} is unreachable: {why}.") from None
        except asyncpg.PostgresError as error:
            if not (error.sqlstate or "").startswith(_TEMPORARY):
                raise
            why = str(error).partition("\n")[0]
            raise DatabaseUnavailable(f"The database {self.name} says: {why}.") from None

    @asynccontextmanager
    async def _connection(self, deadline: float | None) -> AsyncIterator[_Pooled]:
        with self._translating_errors():
            async with asyncio.timeout(deadline):
                connection = await self._pool.acquire(
                    timeout=None if deadline else HEAVY_READ_DEADLINE
                )
                try:
                    yield connection
                except (asyncio.CancelledError, TimeoutError):
                    # Otherwise asyncpg waits for ever for a silent server to confirm the cancel.
                    with suppress(asyncpg.InterfaceError):
                        connection.terminate()
                    raise
                finally:
                    await self._pool.release(connection, timeout=DEADLINE)

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._connection(DEADLINE) as connection:
            return cast(Sequence[Row], await connection.fetch(sql, *args))

    read = write

    async def read_heavy(self, sql: str, *args: object) -> Sequence[Row]:
        with self._translating_errors():
            async with (
                asyncio.timeout(HEAVY_READ_DEADLINE),
                self._heavy_reads,
                self._connection(None) as connection,
            ):
                return cast(Sequence[Row], await connection.fetch(sql, *args))

    @asynccontextmanager
    async def _transaction(
        self,
        begin: str,
        *,
        total_deadline: float | None = None,
        statement_deadline: float | None = None,
    ) -> AsyncIterator[_Transaction]:
        """A transaction, with a deadline for all of it or for each statement."""
        async with self._connection(total_deadline) as connection:
            control = _Transaction(connection, CONNECT_DEADLINE)
            await control.run_script(begin)
            transaction = _Transaction(connection, statement_deadline)
            try:
                yield transaction
            except Exception as error:
                if not isinstance(error, TimeoutError):
                    with suppress(asyncpg.InterfaceError):  # it is already closed
                        await control.run_script("ROLLBACK")
                raise
            await transaction.run_script("COMMIT")

    @asynccontextmanager
    async def transaction(
        self, lock: int | None = None, *, long_running: bool = False
    ) -> AsyncIterator[_Transaction]:
        if long_running:
            opening = self._transaction(
                "BEGIN; SET LOCAL lock_timeout = 0", statement_deadline=LONG_RUNNING_DEADLINE
            )
        else:
            opening = self._transaction("BEGIN", total_deadline=DEADLINE)
        async with opening as transaction:
            if lock is not None:
                await transaction.lock(lock)
            yield transaction

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[_Transaction]:
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        async with self._transaction(
            begin, statement_deadline=4 * HEAVY_READ_DEADLINE
        ) as transaction:
            yield transaction

    @asynccontextmanager
    async def exclusive(self, name: str) -> AsyncIterator[None]:
        # The lock has its own connection, so the pool stays free and closing it frees the lock.
        with self._translating_errors():
            connection = await asyncpg.connect(self._url, timeout=CONNECT_DEADLINE)
        try:
            with self._translating_errors():
                async with asyncio.timeout(LOCK_DEADLINE):
                    key = zlib.crc32(name.encode()) >> 1
                    await connection.execute("SELECT pg_advisory_lock($1, $2)", _NAMED_LOCKS, key)
            yield
        finally:
            connection.terminate()

    async def has_room(self) -> bool:
        return True  # the server's disk cannot be seen from here, so only a failed write can tell

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), 1)
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
            self._pool.terminate()
