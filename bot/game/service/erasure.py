"""Deleting a player's data."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from bot.game.store import players
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable

Listener: TypeAlias = Callable[[Sql, int], Awaitable[None]]


class Erasure:
    """Deletes a player's rows from every table that declares `player_columns`."""

    def __init__(self, db: Database, tables: Sequence[StoredTable]) -> None:
        self._db = db
        self._tables = [table for table in tables if table.player_columns]
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        """Call `listener` in the deletion's transaction, before the player's rows are deleted."""
        self._listeners.append(listener)

    async def erase(self, player: int) -> None:
        async with self._db.transaction(player) as tx:
            for listener in self._listeners:
                await listener(tx, player)
            for table in self._tables:
                await players.erase(tx, table, player)
