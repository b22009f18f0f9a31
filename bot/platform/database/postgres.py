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

# Seconds. The first leaves time to answer before an interaction has to be deferred.
DEADLINE = 1.8
CONNECT_DEADLINE = 10.0
REPORT_DEADLINE = 30.0
PATIENT_DEADLINE = 3600.0  # for one statement of a migration or a copy
# With four more for locks, eight processes fit PostgreSQL's default of 100.
CONNECTIONS = 7
REPORT_CONNECTIONS = 3

# SQLSTATE classes: connection, read-only, login, no such database, deadlock, permission, disk or
# memory, lock, shutdown, I/O, corruption.
_PASSING = ("08", "25006", "28", "3D", "40", "42501", "53", "55", "57", "58", "XX001", "XX002")
_NAMED_LOCKS = 0x455343  # the two-number lock space, apart from the one that player ids use

_Pooled: TypeAlias = "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]"


class _Transaction:
    def __init__(self, connection: _Pooled, deadline: float | None) -> None:
        """`deadline` is for each statement."""
        self._connection, self._deadline = connection, deadline

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        async with asyncio.timeout(self._deadline):
            return cast(Sequence[Row], await self._connection.fetch(sql, *args))

    read = report = write

    async def write_many(self, sql: str, rows: Sequence[Row]) -> None:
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


async def _set_up(connection: Any) -> None:
    # Not as start-up parameters, which PgBouncer refuses.
    async with asyncio.timeout(CONNECT_DEADLINE):
        try:
            await connection.execute("SET lock_timeout = '1s'; SET jit = off")
        except asyncio.CancelledError:
            connection.terminate()
            raise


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
                    timeout=CONNECT_DEADLINE,
                    init=_set_up,
                    reset=_keep_as_is,
                )
        except (ValueError, asyncpg.PostgresError):
            # The driver's words can quote the URL, and with it the password.
            raise SetupError(f"The options in the URL of {self.name} are not valid.") from None
        return self

    @contextmanager
    def _faults(self) -> Iterator[None]:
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
            if not (error.sqlstate or "").startswith(_PASSING):
                raise
            why = str(error).partition("\n")[0]
            raise DatabaseUnavailable(f"The database {self.name} says: {why}.") from None

    @asynccontextmanager
    async def _connection(self, deadline: float | None) -> AsyncIterator[_Pooled]:
        with self._faults():
            async with asyncio.timeout(deadline):
                connection = await self._pool.acquire(timeout=None if deadline else REPORT_DEADLINE)
                try:
                    yield connection
                except (asyncio.CancelledError, TimeoutError):
                    # Or asyncpg would wait, without limit, for a silent server to confirm it.
                    with suppress(asyncpg.InterfaceError):
                        connection.terminate()
                    raise
                finally:
                    await self._pool.release(connection, timeout=DEADLINE)

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._connection(DEADLINE) as connection:
            return cast(Sequence[Row], await connection.fetch(sql, *args))

    read = write

    async def report(self, sql: str, *args: object) -> Sequence[Row]:
        with self._faults():
            async with (
                asyncio.timeout(REPORT_DEADLINE),
                self._reports,
                self._connection(None) as connection,
            ):
                return cast(Sequence[Row], await connection.fetch(sql, *args))

    @asynccontextmanager
    async def _between(
        self, begin: str, in_all: float | None, each: float | None
    ) -> AsyncIterator[_Transaction]:
        """A transaction, with a deadline for all of it or for each statement."""
        async with self._connection(in_all) as connection:
            promptly = _Transaction(connection, CONNECT_DEADLINE)
            await promptly.run_script(begin)
            try:
                yield (transaction := _Transaction(connection, each))
            except Exception as error:
                if not isinstance(error, TimeoutError):
                    with suppress(asyncpg.InterfaceError):  # it is already closed
                        await promptly.run_script("ROLLBACK")
                raise
            await transaction.run_script("COMMIT")

    @asynccontextmanager
    async def transaction(
        self, lock: int | None = None, *, patient: bool = False
    ) -> AsyncIterator[_Transaction]:
        begin = "BEGIN; SET LOCAL lock_timeout = 0" if patient else "BEGIN"
        deadlines = (None, PATIENT_DEADLINE) if patient else (DEADLINE, None)
        async with self._between(begin, *deadlines) as transaction:
            if lock is not None:
                await transaction.lock(lock)
            yield transaction

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[_Transaction]:
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        async with self._between(begin, None, 4 * REPORT_DEADLINE) as transaction:
            yield transaction

    @asynccontextmanager
    async def exclusive(self, name: str) -> AsyncIterator[None]:
        # A connection of its own: the pool stays free, and dropping it frees the lock.
        with self._faults():
            connection = await asyncpg.connect(self._url, timeout=CONNECT_DEADLINE)
        try:
            with self._faults():
                async with asyncio.timeout(LOCK_DEADLINE):
                    key = zlib.crc32(name.encode()) >> 1
                    await connection.execute("SELECT pg_advisory_lock($1, $2)", _NAMED_LOCKS, key)
            yield
        finally:
            connection.terminate()

    async def has_room(self) -> bool:
        return True  # its disk is out of our sight, so only a failed write can tell

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), 1)
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
            self._pool.terminate()
