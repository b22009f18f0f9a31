"""Remembering one fact about a player who has deleted their data, without keeping their id."""

from bot.game.model import player_digest
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable


class PlayerDigests:
    """A table of hashed player ids for each date, challenge, race or server, called its scope.

    It keeps a used try used, and a hidden player hidden. The hash is salted with the scope, or
    with a `salt` if one is given.
    """

    def __init__(self, table: str, scope_column: str) -> None:
        self.table = StoredTable(name=table, key=(scope_column, "digest"), player_columns=())
        self._scope_column = scope_column

    def _row(self, scope: int, player: int, salt: int | None = None) -> dict[str, object]:
        return {self._scope_column: scope, "digest": player_digest(player, salt or scope)}

    async def add(self, db: Sql, scope: int, player: int, salt: int | None = None) -> None:
        await self.table.insert_if_new(db, **self._row(scope, player, salt))

    async def contains(self, db: Sql, scope: int, player: int, salt: int | None = None) -> bool:
        return await self.table.find(db, **self._row(scope, player, salt)) is not None

    async def remove(self, db: Sql, scope: int, player: int) -> bool:
        """False if the player was not there."""
        return await self.table.delete(db, **self._row(scope, player))

    async def clear(self, db: Sql, scope: int) -> None:
        await self.table.delete(db, **{self._scope_column: scope})
