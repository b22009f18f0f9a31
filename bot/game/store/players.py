"""A player's own settings, and their rows in any table."""

from collections.abc import Sequence

from bot.game.model import Style
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

PLAYERS = StoredTable("players", ("player",), ("style",))


async def style(db: Sql, player: int) -> Style:
    rows = await db.read("SELECT style FROM players WHERE player = $1", player)
    return Style.stored(rows[0][0] if rows else None)


async def set_style(db: Sql, player: int, chosen: Style) -> None:
    await db.write(
        f"{PLAYERS.insert} ON CONFLICT (player) DO UPDATE SET style = $2", player, chosen
    )


async def rows_of(db: Sql, table: StoredTable, player: int) -> Sequence[Row]:
    columns, key = ", ".join(table.columns), ", ".join(table.key)
    sql = f"SELECT {columns} FROM {table.name} WHERE player = $1 ORDER BY {key}"
    return await db.report(sql, player)


async def erase(db: Sql, table: StoredTable, player: int) -> None:
    await db.write(f"DELETE FROM {table.name} WHERE player = $1", player)
