from collections.abc import Sequence
from typing import Any

from bot.game.days import date_of
from bot.game.model import Preferences, Style
from bot.game.store import games, players
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Row
from bot.platform.database.tables import StoredTable


class Accounts:
    def __init__(
        self, db: Database, clock: Clock, tables: Sequence[StoredTable], kinds: games.Kinds
    ) -> None:
        self._db, self._clock, self._kinds = db, clock, kinds
        self._tables = [table for table in tables if table.personal]

    async def preferences(self, player: int) -> Preferences:
        return await players.preferences(self._db, player)

    async def set_auto_draw(self, player: int, on: bool) -> None:
        await players.set_auto_draw(self._db, player, on)

    async def set_style(self, player: int, style: Style) -> None:
        await players.set_style(self._db, player, style)

    def _exported(self, table: StoredTable, row: Row) -> dict[str, Any]:
        stored = dict(zip(table.columns, row, strict=True))
        fields = {name: stored[name] for name in table.exported}
        if (day := fields.get("day")) is not None:
            fields["date"] = date_of(day).isoformat()
        if table is games.GAMES and games.from_row(self._kinds, row).sealed_until(self._clock()):
            fields["deal"] = None
        return fields | {name: str(fields[name]) for name in table.snowflakes if fields[name]}

    async def export(self, player: int) -> dict[str, Any]:
        stored: dict[str, Any] = {"player": str(player)}
        for table in self._tables:
            rows = await players.rows_of(self._db, table, player)
            stored[table.name] = [self._exported(table, row) for row in rows]
        return stored
