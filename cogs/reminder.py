"""Asking for a reminder, and the buttons on one."""

import discord

from bot.features.daily.service.tries import Tries
from bot.features.daily.views import other_try
from bot.features.reminder import buttons, views
from bot.features.reminder.service import Reminders
from cogs.base import Cog, chosen, on_press, player_of


class ReminderCog(Cog):
    @on_press(buttons.REMINDER)
    async def open(self, interaction: discord.Interaction) -> None:
        status = await self.parts[Reminders].status(player_of(interaction))
        await self.send(interaction, views.settings(status))

    @on_press(buttons.CHOOSE_HOUR)
    async def ask(self, interaction: discord.Interaction) -> None:
        player, reminders = player_of(interaction), self.parts[Reminders]
        await reminders.ask(player, chosen(interaction, views.HOURS), interaction.locale.value)
        await self.replace(interaction, views.settings(await reminders.status(player)))

    @on_press(buttons.STOP)
    async def stop(self, interaction: discord.Interaction) -> None:
        await self.parts[Reminders].turn_off(interaction.user.id)
        await self.replace(interaction, views.stopped())

    @on_press(buttons.PLAY)
    async def play(self, interaction: discord.Interaction, server: int) -> None:
        player = await self.parts[Reminders].as_on(server, player_of(interaction))
        ranked = await self.parts[Tries].play(player)
        await self.send_board(interaction, ranked.board, other_try(ranked))
