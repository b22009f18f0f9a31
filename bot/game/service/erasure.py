"""Deleting a player from every table that has a `player` column."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from bot.game.store import players
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable

Listener: TypeAlias = Callable[[Sql, int], Awaitable[None]]


class Erasure:
    def __init__(self, db: Database, tables: Sequence[StoredTable]) -> None:
        self._db, self._tables = db, [table for table in tables if table.personal]
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        """It runs in the same transaction, while the player's rows are still there."""
        self._listeners.append(listener)

    async def erase(self, player: int) -> None:
        async with self._db.transaction(player) as tx:
            for hear in self._listeners:
                await hear(tx, player)
            for table in self._tables:
                await players.erase(tx, table, player)
