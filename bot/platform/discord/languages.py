"""Which language an interaction is answered in, and the commands' own translations."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.errors import DatabaseUnavailable
from bot.text.language import language_for, set_language

_TRANSLATED = (Where.command_description, Where.parameter_description, Where.choice_name)
_LONGEST_DESCRIPTION = 100


async def _nothing_chosen(player: int) -> str | None:
    return None


class PlayerLanguages:
    """Sets the running task's language to the player's choice, or else their Discord's."""

    def __init__(self) -> None:
        self.stored_choice: Callable[[int], Awaitable[str | None]] = _nothing_chosen
        # Recent choices are kept for answers that must not wait for the database, or cannot.
        self._last_known: LRUCache[int, str] = LRUCache(10_000)

    def set_without_lookup(self, interaction: discord.Interaction) -> None:
        """Set the language from what is already known, with no query."""
        set_language(
            language_for(self._last_known.get(interaction.user.id) or interaction.locale.value)
        )

    def set_chosen(self, interaction: discord.Interaction, chosen: str | None) -> None:
        """Set the language, given the player's stored choice."""
        if chosen:
            self._last_known[interaction.user.id] = chosen
        else:
            self._last_known.pop(interaction.user.id, None)
        set_language(language_for(chosen or interaction.locale.value))

    async def look_up(self, interaction: discord.Interaction) -> None:
        """Set the language from the database. If that is down, the language stays as it is."""
        with suppress(DatabaseUnavailable):
            self.set_chosen(interaction, await self.stored_choice(interaction.user.id))


class CommandTranslator(app_commands.Translator):
    """Translates descriptions and choices. Names stay, so "/escalator-daily" suits everyone."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        text = language_for(locale.value).catalogue.entries.get(string.message)
        return (
            text
            if text and context.location in _TRANSLATED and len(text) <= _LONGEST_DESCRIPTION
            else None
        )
