"""Which language an interaction is answered in, and the commands' own translations."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.errors import DatabaseUnavailable
from bot.text.language import language_for, speak

_TRANSLATED = (Where.command_description, Where.parameter_description, Where.choice_name)
_LONGEST = 100


async def _nothing_chosen(player: int) -> str | None:
    return None


class PlayerLanguages:
    def __init__(self) -> None:
        self.stored_choice: Callable[[int], Awaitable[str | None]] = _nothing_chosen
        # For answers that must not wait on the database, or cannot.
        self._last_known: LRUCache[int, str] = LRUCache(10_000)

    def guess(self, interaction: discord.Interaction) -> None:
        speak(language_for(self._last_known.get(interaction.user.id) or interaction.locale.value))

    def adopt(self, interaction: discord.Interaction, chosen: str | None) -> None:
        if chosen:
            self._last_known[interaction.user.id] = chosen
        else:
            self._last_known.pop(interaction.user.id, None)
        speak(language_for(chosen or interaction.locale.value))

    async def look_up(self, interaction: discord.Interaction) -> None:
        with suppress(DatabaseUnavailable):
            self.adopt(interaction, await self.stored_choice(interaction.user.id))


class CommandTranslator(app_commands.Translator):
    """Names stay as they are, so that "type /escalator-daily" is true for everyone."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        text = language_for(locale.value).catalogue.entries.get(string.message)
        return text if text and context.location in _TRANSLATED and len(text) <= _LONGEST else None
