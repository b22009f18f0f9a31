"""The language of a post that is for a whole server."""

from dataclasses import dataclass

import discord

from bot.game.store import servers
from bot.platform.database.sql import Database
from bot.platform.discord.client import EscalatorBot
from bot.text.language import Language, current_language, language_for, set_language


@dataclass
class ServerLanguages:
    """Picks a server's language: the admin's choice, or else Discord's setting."""

    _client: EscalatorBot
    _db: Database

    async def where(self, interaction: discord.Interaction) -> Language:
        """The language for a public answer. Outside any server, it is the asker's."""
        if interaction.guild_id is None:
            return current_language()
        locale = interaction.guild_locale.value if interaction.guild_locale else None
        return await self._of(interaction.guild_id, locale)

    async def _of(self, server: int, locale: str | None = None) -> Language:
        stored = await servers.load(self._db, server)
        if code := stored.language or locale or stored.locale:
            return language_for(code)
        guild = self._client.get_guild(server)
        return language_for(guild.preferred_locale.value if guild else None)

    async def use_language_of(self, server: int) -> None:
        """Set the running task's language to the server's."""
        set_language(await self._of(server))
