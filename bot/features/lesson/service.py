from bot.game.model import Preferences
from bot.game.store import players
from bot.platform.database.sql import Database


class Lessons:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def preferences(self, player: int) -> Preferences:
        return await players.preferences(self._db, player)

    async def start_auto_draw(self, player: int) -> None:
        await players.set_auto_draw(self._db, player, True)
