"""The rules and the lesson."""

import discord

from bot.features.lesson import buttons
from bot.features.lesson.model import EXERCISES
from bot.features.lesson.service import Lessons
from bot.features.lesson.views import exercises
from bot.features.lesson.views.help import help_page
from bot.game.buttons import HELP
from bot.game.model import Style
from bot.game.wiring import Services
from cogs.base import Cog, Screen, on_press


class LessonCog(Cog):
    """The rules page and the lesson."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._lessons = services.get(Lessons)
        self._contact = services.config.contact

    @on_press(HELP)
    async def open_help(self, interaction: discord.Interaction) -> None:
        await self.send(interaction, help_page(self._contact))

    def _exercise(self, index: int, line: str, style: Style) -> Screen:
        emoji = self.screens.emoji
        return lambda viewer: exercises.exercise(index, line, viewer.style_for_play(style), emoji)

    @on_press(buttons.LEARN)
    async def learn(self, interaction: discord.Interaction) -> None:
        style = (await self.boards.preferences(interaction.user.id)).style
        await self.send(interaction, self._exercise(0, "", style), style)

    @on_press(buttons.LESSON)
    async def step(self, interaction: discord.Interaction, index: int, line: int, _: int) -> None:
        preferences = await self.boards.preferences(interaction.user.id)
        if index < len(EXERCISES):
            screen = self._exercise(index, buttons.unpacked(line), preferences.style)
        else:
            screen = exercises.last_page(auto_draw=preferences.auto_draw)
        await self.edit(interaction, screen, preferences.style)

    @on_press(buttons.LESSON_AUTO_DRAW)
    async def auto_draw(self, interaction: discord.Interaction) -> None:
        await self._lessons.start_auto_draw(interaction.user.id)
        await self.edit(interaction, exercises.last_page(auto_draw=True))
