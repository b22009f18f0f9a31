"""The SQLite driver: one connection each for writes, quick reads and heavy reads."""

import asyncio
import os
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from functools import lru_cache
from pathlib import Path
from typing import cast

import aiosqlite

from bot.errors import DatabaseUnavailable, SetupError
from bot.platform import admission
from bot.platform.database import instance_lock
from bot.platform.database.sql import LOCK_DEADLINE, Row
from bot.platform.locks import KeyedLocks

WRITE_LOCK_SECONDS = 10.0  # the longest wait behind our own writes
BUSY_SECONDS = 1.0  # the longest wait behind another program
MIN_FREE_BYTES = 8_000_000  # what the write-ahead log may need at any moment

_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;  -- survives a crash of the process, with no flush for each move
    PRAGMA secure_delete = ON;  -- overwrites what a player asked us to forget
    PRAGMA journal_size_limit = 67108864;
"""

_TEMPORARY = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_LOCKED: "is locked by another program",
    sqlite3.SQLITE_FULL: "is full",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_IOERR: "cannot be written: its disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "is corrupt: stop the bot and restore a backup",
    sqlite3.SQLITE_NOTADB: "is corrupt: stop the bot and restore a backup",
}
_NO_ACCESS = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Corrupt(SetupError):
    """SQLite's integrity check failed on the file."""

    def __init__(self, path: Path, verdict: str) -> None:
        self.verdict = " ".join(verdict.split())
        super().__init__(
            f"The database {path} is corrupt ({self.verdict}). "
            "It was left untouched. The restore command puts a backup in its place."
        )


def _code(error: BaseException | None) -> int:
    """The primary result code of a SQLite error, without its extended bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _raise_if_temporary(path: Path, error: sqlite3.Error) -> None:
    if reason := _TEMPORARY.get(_code(error)):
        raise DatabaseUnavailable(f"The database {path} {reason}.") from error


@lru_cache(maxsize=512)
def _with_sqlite_placeholders(sql: str) -> str:
    return sql.replace("$", "?")


class _Connection:
    """One aiosqlite connection, opened on first use. Its statements run in the order sent."""

    def __init__(self, path: Path, *, writer: bool = False) -> None:
        self._path = path
        self._writer = writer
        self._connection: aiosqlite.Connection | None = None
        self._opening = asyncio.Lock()

    async def _open(self) -> aiosqlite.Connection:
        # If aiosqlite is cancelled while it connects, it leaves a thread that nothing waits for.
        return await asyncio.shield(self._open_once())

    async def _open_once(self) -> aiosqlite.Connection:
        async with self._opening:
            self._connection = self._connection or await self._connect()
            return self._connection

    async def _connect(self) -> aiosqlite.Connection:
        uri = f"{self._path.as_uri()}?mode={'rwc' if self._writer else 'ro'}"
        connection = await aiosqlite.connect(
            uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None
        )
        connection.row_factory = sqlite3.Row
        try:
            if self._writer:
                await connection.executescript(_SETTINGS)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._execute(_with_sqlite_placeholders(sql), args)

    async def _execute(self, sql: str, args: Sequence[object] = ()) -> Sequence[Row]:
        try:
            connection = self._connection or await self._open()
            return cast(Sequence[Row], await connection.execute_fetchall(sql, args))
        except sqlite3.DatabaseError as error:
            _raise_if_temporary(self._path, error)
            raise

    read = read_heavy = write

    async def write_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        try:
            connection = self._connection or await self._open()
            await connection.executemany(_with_sqlite_placeholders(sql), rows)
        except sqlite3.DatabaseError as error:
            _raise_if_temporary(self._path, error)
            raise

    async def run_script(self, script: str) -> None:
        # `executescript` would commit first, so SQLite's own parser says where statements end.
        statement = ""
        try:
            for char in script:
                statement += char
                if char == ";" and sqlite3.complete_statement(statement):
                    await self._execute(statement)
                    statement = ""
            await self._execute(statement)
        except asyncio.CancelledError:
            if self._connection:
                await self._connection.interrupt()  # or the rollback would wait for it
            raise

    async def lock(self, key: int) -> None:
        """Does nothing, because a SQLite transaction already has the whole file to itself."""

    async def columns(self, table: str) -> set[str]:
        return {
            name for (name,) in await self.read("SELECT name FROM pragma_table_info($1)", table)
        }

    async def tables(self) -> set[str]:
        rows = await self.read("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in rows if not name.startswith("sqlite_")}

    async def roll_back(self) -> None:
        if self._connection:
            with suppress(sqlite3.OperationalError):
                await self._connection.rollback()

    async def close(self) -> None:
        async with self._opening:
            connection = self._connection
            self._connection = None
            if connection:
                await connection.close()


class Sqlite:
    """A `Database` in one SQLite file."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.name = str(self.path)
        self._writer = _Connection(self.path, writer=True)
        self._reader = _Connection(self.path)
        self._heavy_reader = _Connection(self.path)
        self._write_lock = asyncio.Lock()  # a transaction has the writer to itself
        # Writers other than moves queue here first, so a move has at most one of them ahead of it.
        self._low_priority = asyncio.Lock()
        self._fault: DatabaseUnavailable | None = None
        self._opened_read_only = False
        self._locks = KeyedLocks()

    async def read(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._reader.read(sql, *args)

    async def read_heavy(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._heavy_reader.read(sql, *args)

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._writing():
            return await self._writer.write(sql, *args)

    @asynccontextmanager
    async def _writing(self, *, long_running: bool = False) -> AsyncIterator[None]:
        """Hold the write lock, and reopen the file if it was last found to be read-only."""
        earlier_fault = self._fault
        try:
            queue = self._low_priority if admission.was_admitted() else nullcontext()
            async with asyncio.timeout(None if long_running else WRITE_LOCK_SECONDS), queue:
                await self._write_lock.acquire()
        except TimeoutError:
            raise DatabaseUnavailable(f"The database {self.path} is too slow.") from None
        if self._fault is not earlier_fault:
            # A write ahead of this one just failed. Waiting for the same fault again would make
            # every writer in the queue late.
            self._write_lock.release()
            raise DatabaseUnavailable(str(self._fault))
        try:
            if self._opened_read_only:
                # SQLite keeps the file read-only until every connection to it has been closed.
                self._opened_read_only = False
                await self.close()
            yield
        except DatabaseUnavailable as error:
            self._fault = error
            self._opened_read_only = _code(error.__cause__) in _NO_ACCESS
            raise
        finally:
            self._write_lock.release()

    @asynccontextmanager
    async def transaction(
        self, lock: int | None = None, *, long_running: bool = False
    ) -> AsyncIterator[_Connection]:
        async with self._writing(long_running=long_running):
            try:
                await self._writer.write("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.write("COMMIT")
            except BaseException:
                await self._writer.roll_back()
                raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[_Connection]:
        connection = _Connection(self.path)
        try:
            await connection.read("BEGIN")
            yield connection
        finally:
            await connection.close()

    @asynccontextmanager
    async def exclusive(self, name: str) -> AsyncIterator[None]:
        # One process owns a SQLite file, so a lock within the process is enough.
        lock = self._locks[name]
        try:
            await asyncio.wait_for(lock.acquire(), LOCK_DEADLINE)
        except TimeoutError:
            raise DatabaseUnavailable(f"The lock on {name} was not freed in time.") from None
        try:
            yield
        finally:
            lock.release()

    async def is_in_use(self) -> bool:
        return await asyncio.to_thread(instance_lock.is_held, self.path)

    async def size(self) -> int:
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ((size,),) = await self.read(sql)
        return int(size)

    async def has_room(self) -> bool:
        return (await asyncio.to_thread(shutil.disk_usage, self.path.parent)).free > MIN_FREE_BYTES

    async def close(self) -> None:
        # The writer goes last: only it can fold the log back into the file.
        for connection in (self._heavy_reader, self._reader, self._writer):
            await connection.close()

    def check(self, *, thorough: bool = False) -> None:
        """Refuse a damaged file, without writing to it. A thorough check reads indexes too."""
        if sqlite3.sqlite_version_info < (3, 35):
            raise SetupError(f"SQLite 3.35 or later is needed, not {sqlite3.sqlite_version}.")
        try:
            with closing(self._blocking_reader()) as connection:
                pragma = "integrity_check" if thorough else "quick_check"
                (verdict,) = connection.execute(f"PRAGMA {pragma}(1)").fetchone()
        except sqlite3.DatabaseError as error:
            if _code(error) not in _DAMAGE:
                _raise_if_temporary(self.path, error)
            verdict = str(error)
        if verdict != "ok":
            raise Corrupt(self.path, verdict)

    def copy_to(self, target: Path) -> None:
        """Copy the database as of one moment. It blocks its thread, but holds up no writer."""
        try:
            with (
                target.open("rb+") as file,
                closing(self._blocking_reader()) as source,
                closing(sqlite3.connect(target)) as copy,
            ):

                def flush_and_pause(*_: int) -> None:
                    # One large flush at the end would stall every save behind it.
                    os.fsync(file.fileno())
                    time.sleep(0.01)

                # An open read keeps the moment fixed; otherwise each move would restart the copy.
                source.execute("BEGIN").execute("SELECT COUNT(*) FROM sqlite_master").fetchall()
                source.backup(copy, pages=512, progress=flush_and_pause)
                copy.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.Error as error:
            if _code(error) in _DAMAGE:
                raise Corrupt(self.path, str(error)) from None
            raise SetupError(f"Cannot copy {self.path} to {target}: {error}.") from error

    def write_without_wal(self, sql: str, *args: object) -> None:
        """Run one statement on a finished copy, which must stay a single file. It blocks."""
        try:
            with closing(sqlite3.connect(self.path)) as connection, connection:
                connection.execute(_with_sqlite_placeholders(sql), args)
        except sqlite3.Error as error:
            raise SetupError(f"Cannot write to {self.path}: {error}.") from error

    def read_finished(self, sql: str) -> list[Row]:
        """Query a finished copy, leaving no other file beside it. [] if it cannot be read."""
        uri = f"{self.path.as_uri()}?mode=ro&immutable=1"
        try:
            with closing(sqlite3.connect(uri, uri=True)) as connection:
                connection.row_factory = sqlite3.Row
                return connection.execute(sql).fetchall()
        except sqlite3.Error:
            return []

    def _blocking_reader(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)
