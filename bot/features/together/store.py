from bot.features.together.model import Tap
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

TAPS = StoredTable("shared_taps", Tap._fields[:2], Tap._fields[2:], snowflakes=("game",))


async def add(db: Sql, tap: Tap) -> None:
    await db.write(TAPS.insert, *tap)


async def taps(db: Sql, game: int) -> list[Tap]:
    sql = f"SELECT {', '.join(TAPS.columns)} FROM shared_taps WHERE game = $1 ORDER BY revision"
    return [Tap(*row) for row in await db.read(sql, game)]
