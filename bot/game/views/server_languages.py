"""The language of a post that is for a whole server."""

import discord

from bot.game.service.language_choices import LanguageChoices
from bot.text.language import Language, current, language_for, speak


class ServerLanguages:
    def __init__(self, client: discord.Client, choices: LanguageChoices) -> None:
        self._client, self._choices = client, choices

    async def where(self, interaction: discord.Interaction) -> Language:
        """Outside any server, it is that of whoever is asking."""
        if interaction.guild_id is None:
            return current()
        locale = interaction.guild_locale.value if interaction.guild_locale else None
        return await self._of(interaction.guild_id, locale)

    async def _of(self, server: int, locale: str | None = None) -> Language:
        if code := await self._choices.of_server(server, locale):
            return language_for(code)
        guild = self._client.get_guild(server)
        return language_for(guild.preferred_locale.value if guild else None)

    async def speak_for(self, server: int) -> None:
        speak(await self._of(server))
