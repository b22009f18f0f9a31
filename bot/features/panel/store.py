"""Each server's panel."""

from bot.features.departure.store import not_departed
from bot.features.panel.model import Panel
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

PANELS = StoredTable(
    name="panels",
    key=("server",),
    other_columns=("channel", "message", "day", "players", "edited_at", "asked", "failed"),
    player_columns=(),
)


async def load(db: Sql, server: int) -> Panel | None:
    row = await PANELS.find(db, server=server)
    return Panel(**row) if row else None


async def save(db: Sql, panel: Panel) -> None:
    await PANELS.upsert(db, **vars(panel))


async def remove(db: Sql, server: int) -> None:
    await PANELS.delete(db, server=server)


async def not_edited_within(db: Sql, now: int, seconds: int) -> list[Panel]:
    """The working panels that may be edited again."""
    sql = f"""{PANELS.select_sql} WHERE failed = 0 AND asked = 0 AND {not_departed("panels.server")}
        AND edited_at <= $1"""
    return [Panel(**row) for row in await db.read_heavy(sql, now - seconds)]
