"""What a player is offered only once, such as a reminder."""

from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

OFFERS = StoredTable(
    name="offers",
    key=("player", "name"),
    other_columns=("game",),
    player_columns=("player",),
    exported_as_text=("game",),
)


async def claim(db: Sql, player: int, name: str, game: int) -> bool:
    """Record an offer on a game's board. False if it has been made before."""
    return await OFFERS.insert_if_new(db, player=player, name=name, game=game)


async def made_on(db: Sql, player: int, name: str) -> int | None:
    """The game on whose board the offer was made."""
    row = await OFFERS.find(db, player=player, name=name)
    return row["game"] if row else None
