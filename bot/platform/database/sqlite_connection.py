"""One connection to a SQLite file."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import cast

import aiosqlite

from bot.errors import DatabaseUnavailable
from bot.platform.database.sql import Row
from bot.platform.database.sqlite_files import DURABLE, raise_if_temporary, uri

BUSY_SECONDS = 1.0  # the longest wait behind another program

_SETTINGS = f"""
    {DURABLE}
    PRAGMA journal_mode = WAL;
    PRAGMA secure_delete = ON;  -- overwrites what a player asked us to forget
    PRAGMA temp_store = MEMORY;  -- so that no temporary file holds it either
    PRAGMA journal_size_limit = 67108864;
"""


@lru_cache(maxsize=512)
def _with_sqlite_placeholders(sql: str) -> str:
    return sql.replace("$", "?")


class Connection:
    """One aiosqlite connection, opened on first use. Its statements run in the order sent."""

    def __init__(self, path: Path, *, writer: bool = False) -> None:
        self._path = path
        self._writer = writer
        self._connection: aiosqlite.Connection | None = None
        self._opening = asyncio.Lock()
        self._closed = False
        self.wakes: list[tuple[str, datetime | None]] = []  # of the writer whose turn it is

    async def _open(self) -> aiosqlite.Connection:
        while self._connection is None:  # `disconnect` may come before this task's next turn
            # Cancelled while it connects, aiosqlite would leave a thread that nothing waits for.
            await asyncio.shield(self._open_once())
        return self._connection

    async def _open_once(self) -> None:
        async with self._opening:
            if self._closed:  # a late caller would start a thread that keeps the process alive
                raise DatabaseUnavailable(f"The database {self._path} has been closed.")
            self._connection = self._connection or await self._connect()

    async def _connect(self) -> aiosqlite.Connection:
        address = uri(self._path, "mode=rwc" if self._writer else "mode=ro")
        connection = await aiosqlite.connect(
            address, uri=True, timeout=BUSY_SECONDS, isolation_level=None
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
            raise_if_temporary(self._path, error)
            raise

    read = read_heavy = write

    async def write_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        try:
            connection = self._connection or await self._open()
            await connection.executemany(_with_sqlite_placeholders(sql), rows)
        except sqlite3.DatabaseError as error:
            raise_if_temporary(self._path, error)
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

    async def write_last(self, row: tuple[int, str], sql: str, *args: object) -> None:
        await self.write(sql, *args)

    def wake(self, task: str, at: datetime | None = None) -> None:
        self.wakes.append((task, at))

    async def lock(self, key: int) -> None:
        """Does nothing, because a SQLite transaction already has the whole file to itself."""

    async def columns(self, table: str) -> set[str]:
        return {
            name for (name,) in await self.read("SELECT name FROM pragma_table_info($1)", table)
        }

    async def primary_key(self, table: str) -> tuple[str, ...]:
        sql = "SELECT name FROM pragma_table_info($1) WHERE pk > 0 ORDER BY pk"
        return tuple(name for (name,) in await self.read(sql, table))

    async def tables(self) -> set[str]:
        rows = await self.read("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in rows if not name.startswith("sqlite_")}

    async def empty_wal(self) -> bool:
        """False if a reader still needs the -wal. No move is held up for long by one."""
        await self._execute("PRAGMA busy_timeout = 100")
        try:
            (result,) = await self._execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await self._execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        return not result["busy"]

    @property
    def in_transaction(self) -> bool:
        """False too once SQLite has rolled back by itself, as it does when the disk fails."""
        return self._connection is not None and self._connection.in_transaction

    async def roll_back(self) -> None:
        if self._connection:
            with suppress(sqlite3.OperationalError):
                await self._connection.rollback()

    async def close(self) -> None:
        self._closed = True
        await self.disconnect()

    async def disconnect(self) -> None:
        """Let go of the file until the next statement."""
        async with self._opening:
            connection = self._connection
            self._connection = None
            if connection:
                await connection.close()
