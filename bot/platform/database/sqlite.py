"""The SQLite driver: one connection each for writes, look-ups and reports."""

import asyncio
import os
import shutil
import sqlite3
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from functools import lru_cache
from pathlib import Path

import aiosqlite

from bot.errors import DatabaseUnavailable, SetupError
from bot.platform import rush
from bot.platform.database.sql import LOCK_DEADLINE, Row

# Seconds to wait.
WAIT_FOR_TURN = 10.0  # behind our own writes
WAIT_FOR_FILE = 1.0  # behind another program
ROOM = 8_000_000  # bytes that the log may need at any moment

_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;  -- survives a crash of the process, with no flush for each move
    PRAGMA secure_delete = ON;  -- overwrites what a player asked us to forget
    PRAGMA journal_size_limit = 67108864;
"""

_PASSING = {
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
    def __init__(self, path: Path, verdict: str) -> None:
        self.verdict = " ".join(verdict.split())
        super().__init__(
            f"The database {path} is corrupt ({self.verdict}). "
            "It was left untouched. Move it aside and restore a backup."
        )


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _raise_if_passing(path: Path, error: sqlite3.Error) -> None:
    if reason := _PASSING.get(_code(error)):
        raise DatabaseUnavailable(f"The database {path} {reason}.") from error


@lru_cache(maxsize=512)
def _numbered(sql: str) -> str:
    return sql.replace("$", "?")


class _Connection:
    """One aiosqlite connection, opened on first use. Its statements run in the order sent."""

    def __init__(self, path: Path, *, writer: bool = False) -> None:
        self._path, self._writer = path, writer
        self._connection: aiosqlite.Connection | None = None
        self._opening = asyncio.Lock()

    async def _open(self) -> aiosqlite.Connection:
        async with self._opening:
            self._connection = self._connection or await self._connect()
            return self._connection

    async def _connect(self) -> aiosqlite.Connection:
        uri = f"{self._path.as_uri()}?mode={'rwc' if self._writer else 'ro'}"
        connection = await aiosqlite.connect(
            uri, uri=True, timeout=WAIT_FOR_FILE, isolation_level=None
        )
        try:
            if self._writer:
                await connection.executescript(_SETTINGS)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._execute(_numbered(sql), args)

    async def _execute(self, sql: str, args: Sequence[object] = ()) -> Sequence[Row]:
        try:
            connection = self._connection or await self._open()
            return list(await connection.execute_fetchall(sql, args))
        except sqlite3.DatabaseError as error:
            _raise_if_passing(self._path, error)
            raise

    read = report = write

    async def write_many(self, sql: str, rows: Sequence[Row]) -> None:
        try:
            connection = self._connection or await self._open()
            await connection.executemany(_numbered(sql), rows)
        except sqlite3.DatabaseError as error:
            _raise_if_passing(self._path, error)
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
        """A transaction already has the whole file to itself."""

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
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()


class Sqlite:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.name = str(self.path)
        self._writer = _Connection(self.path, writer=True)
        self._reader = _Connection(self.path)
        self._reporter = _Connection(self.path)
        self._turn = asyncio.Lock()  # to write: a transaction has the writer to itself
        self._line = asyncio.Lock()  # so that a move has at most one other writer waiting ahead
        self._fault: DatabaseUnavailable | None = None
        self._opened_read_only = False
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def read(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._reader.read(sql, *args)

    async def report(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._reporter.read(sql, *args)

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._writing():
            return await self._writer.write(sql, *args)

    @asynccontextmanager
    async def _writing(self, patient: bool = False) -> AsyncIterator[None]:
        earlier_fault = self._fault
        try:
            line = self._line if rush.came_through_gate() else nullcontext()
            async with asyncio.timeout(None if patient else WAIT_FOR_TURN), line:
                await self._turn.acquire()
        except TimeoutError:
            raise DatabaseUnavailable(f"The database {self.path} is too slow.") from None
        if self._fault is not earlier_fault:
            # It failed while we queued. To wait it out again would make everyone behind us late.
            self._turn.release()
            raise DatabaseUnavailable(str(self._fault))
        try:
            if self._opened_read_only:
                # It stays so, whatever has changed on disk, until every connection has let go.
                self._opened_read_only = False
                await self.close()
            yield
        except DatabaseUnavailable as error:
            self._fault = error
            self._opened_read_only = _code(error.__cause__) in _NO_ACCESS
            raise
        finally:
            self._turn.release()

    @asynccontextmanager
    async def transaction(
        self, lock: int | None = None, *, patient: bool = False
    ) -> AsyncIterator[_Connection]:
        async with self._writing(patient):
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
        # One process owns a SQLite file, so a lock within it is enough.
        try:
            await asyncio.wait_for(self._locks[name].acquire(), LOCK_DEADLINE)
        except TimeoutError:
            raise DatabaseUnavailable(f"The lock on {name} was not freed in time.") from None
        try:
            yield
        finally:
            self._locks[name].release()

    async def has_room(self) -> bool:
        return (await asyncio.to_thread(shutil.disk_usage, self.path.parent)).free > ROOM

    async def close(self) -> None:
        # The writer goes last: only it can fold the log back into the file.
        for connection in (self._reporter, self._reader, self._writer):
            await connection.close()

    def check(self, *, thorough: bool = False) -> None:
        """Refuse a damaged file, without writing to it. A thorough check reads indexes too."""
        if sqlite3.sqlite_version_info < (3, 35):
            raise SetupError(f"SQLite 3.35 or later is needed, not {sqlite3.sqlite_version}.")
        try:
            with closing(self._plain_reader()) as connection:
                pragma = "integrity_check" if thorough else "quick_check"
                (verdict, *_), *_ = connection.execute(f"PRAGMA {pragma}(1)").fetchall()
        except sqlite3.DatabaseError as error:
            if _code(error) not in _DAMAGE:
                _raise_if_passing(self.path, error)
            verdict = str(error)
        if verdict != "ok":
            raise Corrupt(self.path, verdict)

    def copy_to(self, target: Path) -> None:
        """Blocks. The copy is of one moment, and writers do not wait for it."""
        try:
            with (
                target.open("rb+") as file,
                closing(self._plain_reader()) as source,
                closing(sqlite3.connect(target)) as copy,
            ):

                def rest(*_: int) -> None:
                    # One great flush at the end would stall every save behind it.
                    os.fsync(file.fileno())
                    time.sleep(0.01)

                # An open read keeps the moment fixed; otherwise each move would restart the copy.
                source.execute("BEGIN").execute("SELECT COUNT(*) FROM sqlite_master").fetchall()
                source.backup(copy, pages=512, progress=rest)
                copy.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.Error as error:
            if _code(error) in _DAMAGE:
                raise Corrupt(self.path, str(error)) from None
            raise SetupError(f"Cannot copy {self.path} to {target}: {error}.") from error

    def write_alone(self, sql: str, *args: object) -> None:
        """Blocks. For a finished copy, which must stay one file with no log beside it."""
        try:
            with closing(sqlite3.connect(self.path)) as connection, connection:
                connection.execute(_numbered(sql), args)
        except sqlite3.Error as error:
            raise SetupError(f"Cannot write to {self.path}: {error}.") from error

    def _plain_reader(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)
