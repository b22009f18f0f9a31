"""A player's own settings, and their rows in any table."""

from collections.abc import AsyncIterator, Sequence

from bot.game.model import NEWCOMER_GAMES, Preferences, Style
from bot.platform.database.sql import Row, Sql, marks
from bot.platform.database.tables import StoredTable

PLAYERS = StoredTable("players", ("player",), ("style", "auto_draw", "language"))
_BATCH = 1000


async def preferences(db: Sql, player: int) -> Preferences:
    ((style, auto_draw, chosen, finished),) = await db.read(
        f"""SELECT style, auto_draw, language, (
            SELECT COUNT(*) FROM (
                SELECT 1 FROM games WHERE player = $1 AND outcome > '' LIMIT {NEWCOMER_GAMES}
            ) AS first_few
        ) FROM (SELECT 1) AS one LEFT JOIN players ON player = $1""",
        player,
    )
    return Preferences(Style.stored(style), bool(auto_draw), finished < NEWCOMER_GAMES, chosen)


async def language(db: Sql, player: int) -> str | None:
    rows = await db.read("SELECT language FROM players WHERE player = $1", player)
    return rows[0][0] if rows else None


async def set_language(db: Sql, player: int, chosen: str | None) -> None:
    sql = f"{PLAYERS.insert} ON CONFLICT (player) DO UPDATE SET language = $4"
    await db.write(sql, player, Preferences().style, False, chosen)


async def set_style(db: Sql, player: int, chosen: Style) -> None:
    sql = f"{PLAYERS.insert} ON CONFLICT (player) DO UPDATE SET style = $2"
    await db.write(sql, player, chosen, False, None)


async def set_auto_draw(db: Sql, player: int, on: bool) -> None:
    sql = f"{PLAYERS.insert} ON CONFLICT (player) DO UPDATE SET auto_draw = $3"
    await db.write(sql, player, Preferences().style, on, None)


async def rows_of(db: Sql, table: StoredTable, player: int) -> AsyncIterator[Sequence[Row]]:
    """A few at a time, since one player may have very many."""
    width, key = len(table.key), ", ".join(table.key)

    def batch(where: str) -> str:
        # The inner query reads an index alone, so finding each batch stays cheap.
        keys = f"SELECT {key} FROM {table.name} WHERE {where} ORDER BY {key} LIMIT {_BATCH}"
        columns = ", ".join(table.columns)
        return f"SELECT {columns} FROM {table.name} WHERE ({key}) IN ({keys}) ORDER BY {key}"

    rows = await db.report(batch("player = $1"), player)
    while rows:
        yield rows
        sql = batch(f"({key}) > ({marks(width)}) AND player = ${width + 1}")
        rows = await db.report(sql, *rows[-1][:width], player) if len(rows) == _BATCH else []


async def erase(db: Sql, table: StoredTable, player: int) -> None:
    await db.write(f"DELETE FROM {table.name} WHERE player = $1", player)
