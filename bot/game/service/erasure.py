"""Deleting a player's data."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypeAlias

from bot.errors import DatabaseUnavailable
from bot.game.model import player_digest
from bot.game.store import players
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable
from bot.platform.journal import Entry, Journal

Listener: TypeAlias = Callable[[Sql, int], Awaitable[None]]

DELETION = "deletion"  # its subject in the journal is the player's digest
WIPING = "wipe deleted names"  # the dispatcher's task
# Wiping holds up every write. If it takes longer than this, it may take a hundredth of the time.
QUICK_WIPE_SECONDS = 0.05


@dataclass
class Erasure:
    """Deletes a player's rows from every table that declares `player_columns`."""

    _db: Database
    _tables: Sequence[StoredTable]
    _journal: Journal
    _clock: Clock
    _listeners: list[Listener] = field(default_factory=list)
    _needs_wiping: bool = True  # the last run may have been killed before it had wiped
    _next_wipe_at: datetime | None = None

    def __post_init__(self) -> None:
        self._tables = [table for table in self._tables if table.player_columns]
        self._journal.on_replay(DELETION, self._erase_again)

    def listen(self, listener: Listener) -> None:
        """Call `listener` in the deletion's transaction, before the player's rows are deleted."""
        self._listeners.append(listener)

    async def erase(self, player: int) -> None:
        async with self._db.transaction(player) as tx:
            await self._delete_rows(tx, player)
            await self._journal.record(tx, DELETION, player_digest(player))
        await self._journal.save()
        await self.wipe_soon()

    async def _delete_rows(self, tx: Sql, player: int) -> None:
        for listener in self._listeners:
            await listener(tx, player)
        for table in self._tables:
            await players.erase(tx, table, player)

    async def _erase_again(self, entries: Sequence[Entry]) -> None:
        digests = {entry.subject for entry in entries}
        for player in (await players.with_digests(self._db, self._tables, digests)).values():
            async with self._db.transaction(player) as tx:
                await self._delete_rows(tx, player)
        await self.wipe_soon()

    async def wipe_soon(self) -> None:
        """Wipe deleted names from the database's files: now if possible, or else shortly."""
        self._needs_wiping = True
        if later := await self.wipe_if_due():
            self._db.wake(WIPING, later)

    async def wipe_if_due(self) -> datetime | None:
        """Returns when to try again, if there is still something to wipe."""
        if self._needs_wiping and (not self._next_wipe_at or self._next_wipe_at <= self._clock()):
            self._needs_wiping = False
            started = time.monotonic()
            try:
                await self._db.wipe_deleted([t.name for t in self._tables if "name" in t.columns])
            except DatabaseUnavailable:
                self._needs_wiping = True
            seconds = time.monotonic() - started
            if seconds > QUICK_WIPE_SECONDS or self._needs_wiping:
                self._next_wipe_at = self._clock() + timedelta(seconds=max(100 * seconds, 5))
        return self._next_wipe_at if self._needs_wiping else None
