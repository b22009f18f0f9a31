"""The PostgreSQL driver."""

import asyncio
import ssl
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Self, TypeAlias, TypeVar, cast
from urllib.parse import urlsplit

import asyncpg

from bot.errors import DatabaseUnavailable, SetupError, WriteUnconfirmed
from bot.platform.database import lock_ids
from bot.platform.database.sql import LOCK_DEADLINE, Row, Wake
from bot.platform.locks import KeyedLocks, keeping_lease

_TICK = 0.1


@asynccontextmanager
async def silence_timeout(
    seconds: float, answers: Callable[[], int] = lambda: 0
) -> AsyncIterator[None]:
    """Raise TimeoutError after `seconds` of silence. That starts again when `answers` changes.

    Time is counted in ticks of the event loop's timer. When the process is short of CPU the ticks
    come late, so its own slowness does not count.
    """
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle
    ticks = 0
    answers_before = answers()

    def tick() -> None:
        nonlocal timer, ticks, answers_before
        ticks = ticks + 1 if answers() == answers_before else 0
        answers_before = answers()
        if ticks >= round(seconds / _TICK):
            timeout.reschedule(loop.time())
        else:
            timer = loop.call_later(_TICK, tick)

    async with asyncio.timeout(None) as timeout:
        timer = loop.call_later(_TICK, tick)
        try:
            yield
        finally:
            timer.cancel()


T = TypeVar("T")

# These are seconds of silence. DEADLINE leaves time to answer before Discord needs a deferral.
DEADLINE = 1.8
CONNECT_DEADLINE = 10.0
HEAVY_READ_DEADLINE = 30.0
LONG_RUNNING_DEADLINE = 3600.0  # for one statement of a migration or a copy
# With one more for its shards, a process has 12, so eight fit PostgreSQL's default of 100.
CONNECTIONS = 7
LOCK_CONNECTIONS = 4
HEAVY_READ_CONNECTIONS = 3

# SQLSTATE classes: connection, read-only, login, no such database, deadlock, permission, disk or
# memory, lock, shutdown, I/O, corruption.
_TEMPORARY = ("08", "25006", "28", "3D", "40", "42501", "53", "55", "57", "58", "XX001", "XX002")
SHARDS_HELD = f"""SELECT pid, CAST(objid AS BIGINT) AS key
    FROM pg_locks l JOIN pg_database d ON d.oid = l.database WHERE d.datname = current_database()
    AND locktype = 'advisory' AND granted AND classid = {lock_ids.SHARDS} AND objsubid = 2"""
_CONNECTION_LOST = (OSError, asyncpg.InterfaceError, asyncpg.PostgresConnectionError)

# A server may be set to answer a commit before it is on the disk. Any other setting waits for that.
_FLUSH_COMMITS = """SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'"""

# The server ends the transactions and frees the locks of a machine that has gone silent for 30 s,
# or for a minute if something between them keeps the connection alive.
SILENCE = timedelta(seconds=30)
_END_WHEN_SILENT = """SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5;
    SET tcp_keepalives_count = 3; SET tcp_user_timeout = '30s';
    SET idle_in_transaction_session_timeout = '60s'"""
# A connection that holds a lock must keep talking. Version 14 brought this setting.
_END_WHEN_IDLE = f"""SELECT set_config(name, '{SILENCE.seconds}s', false) FROM pg_settings
    WHERE name = 'idle_session_timeout'"""
# A copy leaves one database waiting while it works on the other.
_MAY_IDLE = "SET LOCAL idle_in_transaction_session_timeout = '1h'"

_Pooled: TypeAlias = "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]"


class _Server:
    """Counts the server's answers. While they keep coming, a wait for the pool is our own queue."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.answers = 0

    async def answer_to(self, statement: Awaitable[T], deadline: float) -> T:
        async with silence_timeout(deadline):
            answer = await statement
        self.answers += 1
        return answer

    @contextmanager
    def committing(self) -> Iterator[None]:
        """Surround a statement that the server may carry out even if we never hear so."""
        try:
            yield
        except ValueError:  # a bad argument is our bug, though asyncpg calls it an InterfaceError
            raise
        except _CONNECTION_LOST as error:
            why = str(error) or "no answer in time"
            raise WriteUnconfirmed(f"The database {self._name} is unreachable: {why}.") from None


class _Transaction:
    """Runs statements on one pooled connection, each within `deadline` seconds."""

    def __init__(self, server: _Server, connection: _Pooled, deadline: float) -> None:
        self._server = server
        self._connection = connection
        self._deadline = deadline
        self.wakes: list[tuple[str, datetime | None]] = []
        self.last_writes: dict[tuple[int, str], list[Callable[[], Awaitable[object]]]] = {}

    def with_deadline(self, deadline: float) -> "_Transaction":
        return _Transaction(self._server, self._connection, deadline)

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        rows = await self._server.answer_to(self._connection.fetch(sql, *args), self._deadline)
        return cast(Sequence[Row], rows)

    read = read_heavy = write

    async def write_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        await self._server.answer_to(self._connection.executemany(sql, rows), self._deadline)

    async def run_script(self, script: str) -> None:
        await self._server.answer_to(self._connection.execute(script), self._deadline)

    async def write_last(self, row: tuple[int, str], sql: str, *args: object) -> None:
        self.last_writes.setdefault(row, []).append(partial(self.write, sql, *args))

    def wake(self, task: str, at: datetime | None = None) -> None:
        self.wakes.append((task, at))

    async def lock(self, key: int) -> None:
        await self.write("SELECT pg_advisory_xact_lock($1)", key)

    async def primary_key(self, table: str) -> tuple[str, ...]:
        sql = """SELECT attname FROM pg_index JOIN pg_attribute
            ON attrelid = indrelid AND attnum = ANY(indkey)
            WHERE indisprimary AND indrelid = to_regclass(quote_ident($1))
            ORDER BY array_position(CAST(indkey AS SMALLINT[]), attnum)"""
        return tuple(name for (name,) in await self.read(sql, table))

    async def tables(self) -> set[str]:
        rows = await self.read("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        return {name for (name,) in rows}

    async def columns(self, table: str) -> set[str]:
        sql = """SELECT column_name FROM information_schema.columns
            WHERE table_schema = current_schema AND table_name = $1"""
        return {name for (name,) in await self.read(sql, table)}


async def _skip_reset(connection: Any) -> None:
    """We leave no session state behind, so the pool's reset would be a wasted round trip."""


class Postgres:
    """A `Database` on a pool of PostgreSQL connections."""

    _pool: "asyncpg.Pool[asyncpg.Record]"

    def __init__(self, url: str) -> None:
        self._url = url
        parts = urlsplit(url)
        self.name = f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._server = _Server(self.name)
        self.on_wake: Wake | None = None
        self._heavy_reads = asyncio.Semaphore(HEAVY_READ_CONNECTIONS)
        self._locks = KeyedLocks()
        self._lock_connections = asyncio.Semaphore(LOCK_CONNECTIONS)

    async def _configure(self, settings: str, connection: Any) -> None:
        # These are not sent as start-up parameters, because PgBouncer refuses those.
        async with asyncio.timeout(CONNECT_DEADLINE):
            try:
                await connection.execute(f"{_END_WHEN_SILENT}; {settings}")
            except asyncio.CancelledError:
                connection.terminate()
                raise

    async def connect(self) -> Self:
        with self._connecting():
            self._pool = await asyncpg.create_pool(
                self._url,
                min_size=1,
                max_size=CONNECTIONS,
                timeout=CONNECT_DEADLINE,
                init=partial(
                    self._configure, f"SET lock_timeout = '1s'; SET jit = off; {_FLUSH_COMMITS}"
                ),
                reset=_skip_reset,
            )
        return self

    @contextmanager
    def _connecting(self) -> Iterator[None]:
        try:
            with self.translating_errors():
                yield
        except (ValueError, asyncpg.PostgresError):
            # The driver's words can quote the URL, and with it the password.
            raise SetupError(f"The options in the URL of {self.name} are not valid.") from None

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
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
    async def _connection(self, deadline: float) -> AsyncIterator[_Transaction]:
        with self.translating_errors():
            async with silence_timeout(deadline, lambda: self._server.answers):
                connection = await self._pool.acquire(timeout=HEAVY_READ_DEADLINE)
            try:
                yield _Transaction(self._server, connection, deadline)
            except (asyncio.CancelledError, TimeoutError, WriteUnconfirmed):
                # Otherwise asyncpg waits for ever for a silent server to confirm the cancel.
                with suppress(asyncpg.InterfaceError):
                    connection.terminate()
                raise
            finally:
                await self._pool.release(connection, timeout=CONNECT_DEADLINE)

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._connection(DEADLINE) as connection:
            with self._server.committing():
                return await connection.write(sql, *args)

    async def write_last(self, row: tuple[int, str], sql: str, *args: object) -> None:
        await self.write(sql, *args)

    def wake(self, task: str, at: datetime | None = None) -> None:
        if self.on_wake:
            self.on_wake(task, at)

    async def read(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._connection(DEADLINE) as connection:
            return await connection.read(sql, *args)

    async def read_heavy(self, sql: str, *args: object) -> Sequence[Row]:
        with self.translating_errors():
            async with (
                asyncio.timeout(HEAVY_READ_DEADLINE),
                self._heavy_reads,
                self._connection(HEAVY_READ_DEADLINE) as connection,
            ):
                return await connection.read(sql, *args)

    @asynccontextmanager
    async def _transaction(self, begin: str, deadline: float) -> AsyncIterator[_Transaction]:
        """A transaction, with a deadline for each statement."""
        async with self._connection(min(deadline, HEAVY_READ_DEADLINE)) as control:
            await control.run_script(begin)
            transaction = control.with_deadline(deadline)
            try:
                yield transaction
                for row in sorted(transaction.last_writes):
                    for write in transaction.last_writes[row]:
                        await write()
            except Exception as error:
                if not isinstance(error, TimeoutError):
                    with suppress(asyncpg.InterfaceError):  # it is already closed
                        await control.run_script("ROLLBACK")
                raise
            with self._server.committing():
                await transaction.run_script("COMMIT")

    @asynccontextmanager
    async def transaction(
        self, lock: int | None = None, *, long_running: bool = False
    ) -> AsyncIterator[_Transaction]:
        if long_running:
            begin = f"BEGIN; SET LOCAL lock_timeout = 0; {_MAY_IDLE}"
            opening = self._transaction(begin, LONG_RUNNING_DEADLINE)
        else:
            # The lock's holder may be one of our own tasks, which is only waiting for the CPU.
            opening = self._transaction("BEGIN; SET LOCAL lock_timeout = '20s'", DEADLINE)
        async with opening as transaction:
            if lock is not None:
                await transaction.lock(lock)
            yield transaction
        for task, at in transaction.wakes:
            self.wake(task, at)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[_Transaction]:
        begin = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_MAY_IDLE}"
        async with self._transaction(begin, 4 * HEAVY_READ_DEADLINE) as transaction:
            yield transaction

    async def lock_connection(self) -> "asyncpg.Connection[asyncpg.Record]":
        """A lock has its own connection, so the pool stays free and closing it frees the lock."""
        with self._connecting():
            connection = await asyncpg.connect(self._url, timeout=CONNECT_DEADLINE)
            await self._configure(_END_WHEN_IDLE, connection)
            return connection

    @asynccontextmanager
    async def exclusive(self, name: str) -> AsyncIterator[None]:
        async def keep_talking() -> None:
            with self.translating_errors():
                await connection.execute("SELECT 1", timeout=CONNECT_DEADLINE)

        async with AsyncExitStack() as held:
            with self.translating_errors():
                async with asyncio.timeout(LOCK_DEADLINE):
                    # This process's own tasks queue here, and not each on a connection.
                    await held.enter_async_context(self._locks[name])
                    await held.enter_async_context(self._lock_connections)
                    connection = await self.lock_connection()
                    held.callback(connection.terminate)
                    key = zlib.crc32(name.encode()) >> 1
                    await connection.execute("SELECT pg_advisory_lock($1, $2)", lock_ids.NAMED, key)
            async with keeping_lease(SILENCE, keep_talking):
                yield

    async def wipe_deleted(self, tables: Sequence[str]) -> None:
        """Does nothing: the server's files are its own, and its vacuum reuses their space."""

    async def is_in_use(self) -> bool:
        return bool(await self.read(SHARDS_HELD))

    async def size(self) -> int:
        ((size,),) = await self.read_heavy("SELECT pg_database_size(current_database())")
        return int(size)

    async def has_room(self) -> bool:
        return True  # the server's disk cannot be seen from here, so only a failed write can tell

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), 1)
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
            self._pool.terminate()
