"""The servers that have the bot, and when each former one removed it."""

from collections.abc import Iterable

from bot.platform.database.sql import Sql, Transaction
from bot.platform.database.tables import StoredTable

DEPARTURES = StoredTable(
    name="departures", key=("server",), other_columns=("removed_at",), player_columns=()
)
JOINED = StoredTable(name="joined_servers", key=("server",), player_columns=())


def not_departed(server: str) -> str:
    """A SQL condition on a column that holds a server: that server still has the bot."""
    return f"NOT EXISTS (SELECT 1 FROM departures WHERE departures.server = {server})"


async def has_departed(db: Sql, server: int | None) -> bool:
    return server is not None and await DEPARTURES.find(db, server=server) is not None


async def joined(db: Sql) -> set[int]:
    return {row["server"] for row in await db.read_heavy(JOINED.select_sql)}


async def add_joined(tx: Transaction, servers: Iterable[int]) -> None:
    sql = f"{JOINED.insert_sql} ON CONFLICT DO NOTHING"
    await tx.write_many(sql, [(server,) for server in sorted(servers)])


async def add(db: Sql, server: int, now: int) -> None:
    await JOINED.delete(db, server=server)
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
