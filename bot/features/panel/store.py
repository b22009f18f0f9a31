from bot.features.departure.store import still_here
from bot.features.panel.model import Panel
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

PANELS = StoredTable("panels", Panel._fields[:1], Panel._fields[1:])
_SELECT = f"SELECT {', '.join(PANELS.columns)} FROM panels"


async def load(db: Sql, server: int) -> Panel | None:
    return next(
        (Panel(*row) for row in await db.read(f"{_SELECT} WHERE server = $1", server)), None
    )


async def save(db: Sql, panel: Panel) -> None:
    await db.write(PANELS.upsert, *panel)


async def rested(db: Sql, now: int, seconds: int) -> list[Panel]:
    """Those not edited within `seconds`. A time still to come was written by a wrong clock."""
    sql = f"""{_SELECT} WHERE failed = 0 AND asked = 0 AND {still_here("panels.server")}
        AND (edited_at <= $1 OR edited_at > $2)"""
    return [Panel(*row) for row in await db.report(sql, now - seconds, now + seconds)]
