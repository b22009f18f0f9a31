"""The posts that members have lately asked for."""

from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

RECENT_POSTS = StoredTable(name="recent_posts", key=("digest", "serial"), player_columns=())


async def since(db: Sql, digest: str, first: int) -> list[int]:
    """The ids of a digest's posts from `first` on, the oldest first."""
    sql = "SELECT serial FROM recent_posts WHERE digest = $1 AND serial >= $2 ORDER BY serial"
    return [serial for (serial,) in await db.read(sql, digest, first)]


async def add(db: Sql, digest: str, serial: int) -> None:
    await RECENT_POSTS.insert(db, digest=digest, serial=serial)


async def clear(db: Sql, before: int) -> None:
    await db.write("DELETE FROM recent_posts WHERE serial < $1", before)
