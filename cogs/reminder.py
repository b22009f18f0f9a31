"""Asking for a reminder, and the buttons on one."""

import discord

from bot.features.daily.service.tries import Tries
from bot.features.daily.views import other_try
from bot.features.reminder import buttons, views
from bot.features.reminder.service import Reminders
from bot.game.wiring import Services
from cogs.base import Cog, chosen, on_press, player_of


class ReminderCog(Cog):
    """The reminder's settings, and the buttons on its DM."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reminders = services.get(Reminders)
        self._tries = services.get(Tries)

    @on_press(buttons.REMINDER)
    async def open(self, interaction: discord.Interaction) -> None:
        status = await self._reminders.status(player_of(interaction))
        await self.send(interaction, views.settings(status))

    @on_press(buttons.CHOOSE_HOUR)
    async def ask(self, interaction: discord.Interaction) -> None:
        player = player_of(interaction)
        await self._reminders.ask(
            player, chosen(interaction, views.HOURS), interaction.locale.value
        )
        await self.edit(interaction, views.settings(await self._reminders.status(player)))

    @on_press(buttons.STOP)
    async def stop(self, interaction: discord.Interaction) -> None:
        await self._reminders.turn_off(interaction.user.id)
        await self.edit(interaction, views.stopped())

    @on_press(buttons.PLAY)
    async def play(self, interaction: discord.Interaction, server: int) -> None:
        player = await self._reminders.as_member_of(server, player_of(interaction))
        ranked = await self._tries.play(player)
        await self.send_board(interaction, ranked.board, other_try(ranked))
