"""When each server removed the bot."""

from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

DEPARTURES = StoredTable(
    name="departures", key=("server",), other_columns=("removed_at",), player_columns=()
)


def not_departed(server: str) -> str:
    """A SQL condition on a column that holds a server: that server still has the bot."""
    return f"NOT EXISTS (SELECT 1 FROM departures WHERE departures.server = {server})"


async def add(db: Sql, server: int, now: int) -> None:
    await DEPARTURES.insert_if_new(db, server=server, removed_at=now)


async def remove(db: Sql, server: int) -> None:
    await DEPARTURES.delete(db, server=server)


async def removal_times(db: Sql) -> dict[int, int]:
    return {row["server"]: row["removed_at"] for row in await db.read_heavy(DEPARTURES.select_sql)}


async def is_due(db: Sql, server: int, removed_by: int) -> bool:
    sql = "SELECT 1 FROM departures WHERE server = $1 AND removed_at <= $2"
    return bool(await db.read(sql, server, removed_by))


async def erase(db: Sql, table: StoredTable, server: int) -> None:
    await db.write(f"DELETE FROM {table.name} WHERE server = $1", server)
