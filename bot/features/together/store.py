"""The taps on shared boards."""

from bot.features.together.model import SharedTap
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

TAPS = StoredTable(
    name="shared_taps",
    key=("game", "revision"),
    other_columns=("made", "player", "name"),
    player_columns=("player",),
    exported_as_text=("game",),
)


async def add(db: Sql, tap: SharedTap) -> None:
    await TAPS.insert(db, **vars(tap))


async def taps(db: Sql, game: int) -> list[SharedTap]:
    sql = f"{TAPS.select_sql} WHERE game = $1 ORDER BY revision"
    return [SharedTap(**row) for row in await db.read(sql, game)]
