"""The languages that players and admins have chosen, as codes."""

from bot.game.store import players, servers
from bot.platform.database.sql import Database


class LanguageChoices:
    """Reads the stored language of a player or a server."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def of_player(self, player: int) -> str | None:
        return await players.language(self._db, player)

    async def of_server(self, server_id: int, its_locale: str | None = None) -> str | None:
        """The admin's choice, or else Discord's setting: `its_locale`, or the last one stored."""
        server = await servers.load(self._db, server_id)
        return server.language or its_locale or server.locale

    async def note_locale(self, server: int, locale: str) -> None:
        await servers.note_locale(self._db, server, locale)
