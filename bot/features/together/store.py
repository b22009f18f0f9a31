"""The taps on shared boards."""

from bot.features.together.model import SharedTap
from bot.game.store.servers import is_hidden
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


async def taps(db: Sql, game: int, shown_on: int | None = None) -> list[SharedTap]:
    """A board's taps in order, without those of the players who are hidden on `shown_on`."""
    sql = f"""{TAPS.select_sql} t
        WHERE game = $1 AND NOT {is_hidden("$2", "t.player")} ORDER BY revision"""
    return [SharedTap(**row) for row in await db.read(sql, game, shown_on)]
