"""Writing to a SQLite file. Writers that arrive together share a commit, and so one flush."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from bot.errors import DatabaseUnavailable
from bot.platform import admission
from bot.platform.database.sql import Row
from bot.platform.database.sqlite_connection import Connection
from bot.platform.database.sqlite_files import result_code

WRITE_LOCK_SECONDS = 10.0  # the longest wait behind our own writes
# A commit waits for the writers in the queue as long as the last flush took, but at least this.
SHORTEST_WAIT_SECONDS = 0.002

_NO_ACCESS = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class _SharedCommit:
    """One SQLite transaction, which holds the work of one writer or of several."""

    def __init__(self) -> None:
        self.opened_at = time.monotonic()
        self.ended = asyncio.Event()
        self.failure: str | None = None

    async def wait(self) -> None:
        await self.ended.wait()
        if self.failure:
            raise DatabaseUnavailable(self.failure)


class Writer:
    """Gives each writer the connection in turn. None returns before its work is on the disk."""

    def __init__(self, path: Path, readers: Sequence[Connection]) -> None:
        self._path = path
        self._connection = Connection(path, writer=True)
        # In the order of closing: only the writer can fold the log back into the file.
        self._connections = (*readers, self._connection)
        self._lock = asyncio.Lock()
        # Writers other than moves queue here first, so a move has at most one of them ahead of it.
        self._low_priority = asyncio.Lock()
        self._waiting = 0
        self._open: _SharedCommit | None = None
        self._committers: set[asyncio.Task[None]] = set()
        self._flush_seconds = 0.0
        self._fault: Exception | None = None
        self._opened_read_only = False

    async def write(self, sql: str, *args: object) -> Sequence[Row]:
        """Run one statement. With no other writer about, it needs no BEGIN and no COMMIT."""
        if self._open or self._waiting or self._lock.locked():
            async with self.transaction() as connection:
                return await connection.write(sql, *args)
        async with self.alone() as connection:
            return await connection.write(sql, *args)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All or nothing, whatever becomes of the writers that share its commit."""
        commit = None
        try:
            async with self._turn(WRITE_LOCK_SECONDS):
                commit = self._open
                if commit:
                    async with self._after_others():
                        yield self._connection
                else:
                    async with self._first():
                        yield self._connection
                    commit = self._share()
        except Exception:
            if commit:  # a refusal may rest on what an earlier writer has yet to commit
                await commit.wait()
            raise
        await commit.wait()

    @asynccontextmanager
    async def long_transaction(self) -> AsyncIterator[Connection]:
        """A transaction that waits for its turn however long, and makes no answer wait for it."""
        async with self.alone(seconds=None), self._first():
            yield self._connection
            await self._connection.write("COMMIT")

    @asynccontextmanager
    async def alone(self, seconds: float | None = WRITE_LOCK_SECONDS) -> AsyncIterator[Connection]:
        """The connection, outside any transaction."""
        while True:
            async with self._turn(seconds):
                if not (commit := self._open):
                    yield self._connection
                    return
            await commit.ended.wait()

    @asynccontextmanager
    async def _turn(self, seconds: float | None) -> AsyncIterator[None]:
        """Hold the write lock, and reopen the file if it was last found to be read-only."""
        earlier_fault = self._fault
        self._waiting += 1
        try:
            queue = self._low_priority if admission.was_admitted() else nullcontext()
            async with asyncio.timeout(seconds), queue:
                await self._lock.acquire()
        except TimeoutError:
            raise DatabaseUnavailable(f"The database {self._path} is too slow.") from None
        finally:
            self._waiting -= 1
        if self._fault is not earlier_fault:
            # A write ahead of this one just failed. Waiting for the same fault again would make
            # every writer in the queue late.
            self._lock.release()
            raise DatabaseUnavailable(str(self._fault))
        try:
            if self._opened_read_only:
                # SQLite keeps the file read-only until every connection to it has been closed.
                self._opened_read_only = False
                for connection in self._connections:
                    await connection.disconnect()
            yield
        except DatabaseUnavailable as error:
            await self._fail(error)
            raise
        finally:
            self._lock.release()

    @asynccontextmanager
    async def _first(self) -> AsyncIterator[None]:
        try:
            await self._connection.write("BEGIN IMMEDIATE")
            yield
        except BaseException:
            await self._connection.roll_back()
            raise

    @asynccontextmanager
    async def _after_others(self) -> AsyncIterator[None]:
        # The savepoint is never released, since the commit releases them all.
        try:
            await self._connection.write("SAVEPOINT writer")
            yield
        except BaseException:
            if self._connection.in_transaction:
                await self._connection.write("ROLLBACK TO writer")
            raise
        finally:
            if not self._connection.in_transaction:
                raise DatabaseUnavailable(f"The database {self._path} is full or failing.")

    def _share(self) -> _SharedCommit:
        self._open = _SharedCommit()
        committer = asyncio.create_task(self._commit_after_queue(self._open))
        self._committers.add(committer)
        committer.add_done_callback(self._committers.discard)
        return self._open

    async def _commit_after_queue(self, commit: _SharedCommit) -> None:
        """A task of its own, so that no writer's cancellation reaches the others."""
        until = commit.opened_at + max(self._flush_seconds, SHORTEST_WAIT_SECONDS)
        while self._open is commit:
            async with self._lock:
                if self._open is commit and (not self._waiting or time.monotonic() > until):
                    await self._commit(commit)
                    return
            await asyncio.sleep(0)

    async def _commit(self, commit: _SharedCommit) -> None:
        started = time.monotonic()
        try:
            await self._connection.write("COMMIT")
        except (DatabaseUnavailable, sqlite3.Error) as error:
            await self._fail(error)
        else:
            self._flush_seconds = time.monotonic() - started
            self._open = None
            commit.ended.set()

    async def _fail(self, error: Exception) -> None:
        """Give up the open commit, if there is one, with the work of all its writers."""
        self._fault = error
        self._opened_read_only = result_code(error.__cause__) in _NO_ACCESS
        if commit := self._open:
            self._open = None
            commit.failure = str(error)
            commit.ended.set()
            await self._connection.roll_back()

    async def close(self) -> None:
        if self._committers:
            await asyncio.wait(self._committers, timeout=WRITE_LOCK_SECONDS)
        for connection in self._connections:
            await connection.close()
