"""A player's own setting, and everything stored about them."""

from collections.abc import Sequence

from bot.store.database import Row, Sql

# Every table with a `player` column; a test holds this against the schema.
PERSONAL = {
    "players": ("style",),
    "members": ("server", "name"),
    "hidden": ("server", "name"),
    "games": (
        *("id", "kind", "day", "deal", "mode", "wrap", "difficulty", "challenge", "private"),
        *("moves", "assisted", "outcome", "score", "longest_run", "dealt_at"),
    ),
    "tries": ("day", "game", "score", "perfect", "fatal_move"),
    "totals": ("span", "first_day", "score", "perfect"),
    "shares": ("day", "place"),
    "challenge_scores": ("challenge", "name", "score", "assisted"),
}


async def style(db: Sql, player: int) -> str | None:
    rows = await db.read("SELECT style FROM players WHERE player = $1", player)
    return rows[0][0] if rows else None


async def set_style(db: Sql, player: int, chosen: str) -> None:
    sql = "INSERT INTO players VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET style = $2"
    await db.write(sql, player, chosen)


async def everything(db: Sql, player: int) -> dict[str, Sequence[Row]]:
    return {
        table: await db.report(
            f"SELECT {', '.join(columns)} FROM {table} WHERE player = $1 ORDER BY 1", player
        )
        for table, columns in PERSONAL.items()
    }


async def erase(db: Sql, player: int) -> None:
    for table in PERSONAL:
        await db.write(f"DELETE FROM {table} WHERE player = $1", player)
