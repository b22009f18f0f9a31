"""The SQLite driver: one connection each for writes, quick reads and heavy reads."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path

from bot.errors import DatabaseUnavailable
from bot.platform.database import instance_lock, sqlite_files
from bot.platform.database.sql import LOCK_DEADLINE, Row, Wake
from bot.platform.database.sqlite_connection import Connection
from bot.platform.database.sqlite_writer import Writer
from bot.platform.locks import KeyedLocks

MIN_FREE_BYTES = 8_000_000  # what the write-ahead log may need at any moment


class Sqlite:
    """A `Database` in one SQLite file."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.name = str(self.path)
        self._reader = Connection(self.path)
        self._heavy_reader = Connection(self.path)
        self._writer = Writer(self.path, [self._heavy_reader, self._reader])
        self._locks = KeyedLocks()
        self.on_wake: Wake | None = None
        self._opened: os.stat_result | None = None
        self._on_replaced: Callable[[], None] = lambda: None

    def watch_file(self, on_replaced: Callable[[], None]) -> None:
        """From now on, refuse all work and call `on_replaced` if another file takes its name."""
        self._opened = self.path.stat()
        self._on_replaced = on_replaced

    def was_replaced(self) -> bool:
        try:
            return self._opened is not None and not os.path.samestat(self._opened, self.path.stat())
        except OSError as error:
            return isinstance(error, FileNotFoundError)

    def _check_file(self) -> None:
        if self.was_replaced():
            self._on_replaced()
            raise DatabaseUnavailable(f"The database {self.path} was replaced or removed.")

    async def copy_to(self, target: Path) -> None:
        """Copy the database into an empty file.

        If it was replaced, only the open connection still has it. Its -wal is then emptied, since
        that would corrupt the file which now has the name.
        """
        if not self.was_replaced():
            await asyncio.to_thread(sqlite_files.copy, self.path, target)
            return
        async with self._writer.alone() as connection:
            await connection.write("VACUUM INTO $1", str(target))
            await connection.empty_wal()

    async def read(self, sql: str, *args: object) -> Sequence[Row]:
        self._check_file()
        return await self._reader.read(sql, *args)

    async def read_heavy(self, sql: str, *args: object) -> Sequence[Row]:
        self._check_file()
        return await self._heavy_reader.read(sql, *args)

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        self._check_file()
        return await self._writer.write(sql, *args)

    async def write_last(self, row: tuple[int, str], sql: str, *args: object) -> None:
        await self.write(sql, *args)

    def wake(self, task: str, at: datetime | None = None) -> None:
        if self.on_wake:
            self.on_wake(task, at)

    @asynccontextmanager
    async def transaction(
        self, lock: int | None = None, *, long_running: bool = False
    ) -> AsyncIterator[Connection]:
        self._check_file()
        writer = self._writer
        async with writer.long_transaction() if long_running else writer.transaction() as tx:
            wakes = tx.wakes = []
            yield tx
        for task, at in wakes:
            self.wake(task, at)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        self._check_file()
        connection = Connection(self.path)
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

    async def wipe_deleted(self, tables: Sequence[str]) -> None:
        # `secure_delete` overwrites a row, but not the copies that it left when pages were split.
        # Writing the table anew frees, and so overwrites, all of its pages.
        async with self._writer.transaction() as tx:
            for table in tables:
                columns = ", ".join(await tx.columns(table))
                await tx.write(f"CREATE TEMP TABLE kept AS SELECT {columns} FROM {table}")
                await tx.write(f"DELETE FROM {table}")
                await tx.write(f"INSERT INTO {table} ({columns}) SELECT * FROM kept")
                await tx.write("DROP TABLE kept")
        async with self._writer.alone() as connection:
            emptied = await connection.empty_wal()
        if not emptied:
            raise DatabaseUnavailable(f"The database {self.path} is being read, as by a backup.")

    async def is_in_use(self) -> bool:
        return await asyncio.to_thread(instance_lock.is_held, self.path)

    async def size(self) -> int:
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ((size,),) = await self.read(sql)
        return int(size)

    async def has_room(self) -> bool:
        return (await asyncio.to_thread(shutil.disk_usage, self.path.parent)).free > MIN_FREE_BYTES

    async def close(self) -> None:
        await self._writer.close()
