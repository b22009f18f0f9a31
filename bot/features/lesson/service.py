"""The one thing that the lesson changes: it can turn Auto-draw on."""

from bot.game.store import players
from bot.platform.database.sql import Database


class Lessons:
    """Acts on the choices at the end of the lesson."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def start_auto_draw(self, player: int) -> None:
        await players.set_auto_draw(self._db, player, on=True)
