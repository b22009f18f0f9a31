"""A player's own settings, and their rows in any table."""

from collections.abc import Sequence

from bot.game.model import NEWCOMER_GAMES, Preferences, Style
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

PLAYERS = StoredTable("players", ("player",), ("style", "auto_draw"))


async def preferences(db: Sql, player: int) -> Preferences:
    ((style, auto_draw, finished),) = await db.read(
        f"""SELECT style, auto_draw, (
            SELECT COUNT(*) FROM (
                SELECT 1 FROM games WHERE player = $1 AND outcome > '' LIMIT {NEWCOMER_GAMES}
            ) AS first_few
        ) FROM (SELECT 1) AS one LEFT JOIN players ON player = $1""",
        player,
    )
    return Preferences(Style.stored(style), bool(auto_draw), finished < NEWCOMER_GAMES)


async def set_style(db: Sql, player: int, chosen: Style) -> None:
    sql = f"{PLAYERS.insert} ON CONFLICT (player) DO UPDATE SET style = $2"
    await db.write(sql, player, chosen, False)


async def set_auto_draw(db: Sql, player: int, on: bool) -> None:
    sql = f"{PLAYERS.insert} ON CONFLICT (player) DO UPDATE SET auto_draw = $3"
    await db.write(sql, player, Preferences().style, on)


async def rows_of(db: Sql, table: StoredTable, player: int) -> Sequence[Row]:
    columns, key = ", ".join(table.columns), ", ".join(table.key)
    sql = f"SELECT {columns} FROM {table.name} WHERE player = $1 ORDER BY {key}"
    return await db.report(sql, player)


async def erase(db: Sql, table: StoredTable, player: int) -> None:
    await db.write(f"DELETE FROM {table.name} WHERE player = $1", player)
