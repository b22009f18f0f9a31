from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

DEPARTURES = StoredTable("departures", ("server",), ("removed_at",))


def still_here(server: str) -> str:
    """A condition on a column that holds a server, for a WHERE."""
    return f"NOT EXISTS (SELECT 1 FROM departures WHERE departures.server = {server})"


async def add(db: Sql, server: int, now: int) -> None:
    await db.write(f"{DEPARTURES.insert} ON CONFLICT DO NOTHING", server, now)


async def remove(db: Sql, server: int) -> None:
    await db.write("DELETE FROM departures WHERE server = $1", server)


async def everyone(db: Sql) -> dict[int, int]:
    return {row[0]: row[1] for row in await db.report("SELECT server, removed_at FROM departures")}


async def is_due(db: Sql, server: int, removed_by: int) -> bool:
    sql = "SELECT 1 FROM departures WHERE server = $1 AND removed_at <= $2"
    return bool(await db.read(sql, server, removed_by))


async def erase(db: Sql, table: StoredTable, server: int) -> None:
    await db.write(f"DELETE FROM {table.name} WHERE server = $1", server)
