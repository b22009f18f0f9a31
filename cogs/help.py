"""/escalator-help, the rules and the lesson."""

import discord
from discord import app_commands

from bot.config.model import Config
from bot.features import lesson
from bot.features.help import home
from bot.game.buttons import HELP
from bot.game.model import Style
from bot.game.store import players
from bot.text.language import N_
from cogs.base import Cog, Screen, on_press


class LessonCog(Cog):
    """The rules page and the lesson."""

    _config: Config

    @on_press(HELP)
    async def open_help(self, interaction: discord.Interaction) -> None:
        await self.send(interaction, lesson.help_page(self._config.contact))

    def _exercise(self, index: int, line: str, style: Style) -> Screen:
        emoji = self.screens.emoji
        return lambda viewer: lesson.exercise(index, line, viewer.style_for_play(style), emoji)

    @on_press(lesson.LEARN)
    async def learn(self, interaction: discord.Interaction) -> None:
        style = (await players.preferences(self.db, interaction.user.id)).style
        await self.send(interaction, self._exercise(0, "", style), style)

    @on_press(lesson.LESSON)
    async def step(self, interaction: discord.Interaction, index: int, line: int, _: int) -> None:
        preferences = await players.preferences(self.db, interaction.user.id)
        if index < len(lesson.EXERCISES):
            screen = self._exercise(index, lesson.unpacked(line), preferences.style)
        else:
            screen = lesson.last_page()
        await self.edit(interaction, screen, preferences.style)


class HomeCog(Cog):
    """The home screen. Each of its buttons is handled by its own feature."""

    _config: Config

    @app_commands.command(name="escalator-help", description=N_("Every way to play, and the rules"))
    async def help(self, interaction: discord.Interaction) -> None:
        await self.send(interaction, home(self._config.contact))
