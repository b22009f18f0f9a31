"""/escalator-settings."""

import discord
from discord import app_commands

from bot.features import settings
from bot.game.model import Preferences
from bot.game.service.erasure import Erasure
from bot.game.store import players
from bot.platform.discord import replies
from bot.text.language import N_
from bot.text.typed_languages import AUTOMATIC, language_names
from cogs.base import Cog, Screen, chosen, on_press


class SettingsCog(Cog):
    """A player's settings, and exporting or deleting their data."""

    _accounts: settings.Accounts
    _erasure: Erasure

    def _screen(self, preferences: Preferences) -> Screen:
        return lambda viewer: settings.settings(preferences, viewer, self.screens.emoji)

    @app_commands.command(
        name="escalator-settings", description=N_("Language, board style, Auto-draw and your data")
    )
    async def command(self, interaction: discord.Interaction) -> None:
        await self.open(interaction)

    @on_press(settings.OPEN_SETTINGS)
    async def open(self, interaction: discord.Interaction) -> None:
        preferences = await players.preferences(self.db, interaction.user.id)
        await self.send(interaction, self._screen(preferences), preferences.style)

    @on_press(settings.SETTINGS)
    async def back(self, interaction: discord.Interaction) -> None:
        preferences = await players.preferences(self.db, interaction.user.id)
        await self.edit(interaction, self._screen(preferences), preferences.style)

    @on_press(settings.SET_AUTO_DRAW)
    async def switch_auto_draw(self, interaction: discord.Interaction, on: int) -> None:
        await players.set_auto_draw(self.db, interaction.user.id, on=bool(on))
        await self.back(interaction)

    @on_press(settings.STYLE)
    async def choose_style(self, interaction: discord.Interaction, index: int) -> None:
        await players.set_style(self.db, interaction.user.id, settings.NUMBERED_STYLES[index])
        await self.back(interaction)

    @on_press(settings.CHOOSE_LANGUAGE)
    async def choose_language(self, interaction: discord.Interaction) -> None:
        code = chosen(interaction, [AUTOMATIC, *language_names()]).removeprefix(AUTOMATIC) or None
        await players.set_language(self.db, interaction.user.id, code)
        self.bot.languages.set_chosen(interaction, code)
        await self.back(interaction)

    @on_press(settings.EXPORT)
    async def export(self, interaction: discord.Interaction) -> None:
        # Years of games can take longer to pack and upload than Discord's 3 s.
        await replies.defer()
        file = await self._accounts.export(interaction.user.id)
        await self.send(interaction, settings.export(file))

    @on_press(settings.ASK_DELETE)
    async def ask_delete(self, interaction: discord.Interaction) -> None:
        await self.edit(interaction, settings.asking_to_delete())

    @on_press(settings.DELETE)
    async def delete(self, interaction: discord.Interaction) -> None:
        await self._erasure.erase(interaction.user.id)
        farewell = settings.deleted()
        self.bot.languages.set_chosen(interaction, None)
        await self.edit(interaction, farewell)
