"""Asking for a reminder, and the buttons on one."""

from contextlib import suppress
from typing import Any

import discord

from bot.errors import DatabaseUnavailable
from bot.features import reminder
from bot.features.daily.service.tries import Tries
from bot.features.daily.views import ranked_note
from bot.features.reminder import CONFIRMATIONS, Reminders
from bot.platform import admission
from bot.platform.discord.error_handler import DISCORD_ERRORS
from cogs.base import Cog, chosen, on_press, player_of

FIRST_DM_SECONDS = 8


class ReminderCog(Cog):
    """The reminder's settings, and the buttons on its DM."""

    _reminders: Reminders
    _tries: Tries

    @on_press(reminder.REMINDER)
    async def open(self, interaction: discord.Interaction) -> None:
        status = await self._reminders.status(interaction.user.id, player_of(interaction).server)
        await self.send(interaction, reminder.settings(status))
        await reminder.mark_told(self.db, interaction.user.id)

    @on_press(reminder.CHOOSE_HOUR)
    async def choose_hour(self, interaction: discord.Interaction) -> None:
        await self.ask(interaction, chosen(interaction, reminder.HOURS))

    @on_press(reminder.THIS_TIME)
    async def ask(self, interaction: discord.Interaction, hour: int | None = None) -> None:
        """Set the time. If that turns it on, wait for the first DM, to say whether it arrived."""
        player = player_of(interaction)
        turned_on = await self._reminders.ask(player, hour, interaction.locale.value)
        admission.release_slot()
        await self.bot.outbox_sender.wait_until_tried(CONFIRMATIONS, player.id, FIRST_DM_SECONDS)
        status = await self._reminders.status(player.id, player.server)
        await self.edit(interaction, reminder.settings(status, just_turned_on=turned_on))
        if status.reminder and status.reminder.stopped:
            await reminder.mark_told(self.db, player.id)

    @Cog.listener()
    async def on_app_command_completion(
        self, interaction: discord.Interaction, command: discord.app_commands.Command[Any, Any, Any]
    ) -> None:
        """After the daily's answer, tell a player once that their reminder has stopped."""
        if command.name != "escalator-daily":
            return
        player = interaction.user.id
        with suppress(DatabaseUnavailable, *DISCORD_ERRORS):  # the Reminder screen says it too
            reason = await self._reminders.untold_stop(player)
            if reason and await reminder.mark_told(self.db, player):
                await self.send(interaction, reminder.stop_notice(reason))

    @on_press(reminder.STOP)
    async def stop(self, interaction: discord.Interaction) -> None:
        await self._reminders.turn_off(interaction.user.id)
        await self.edit(interaction, reminder.stopped())

    @on_press(reminder.PLAY)
    async def play(self, interaction: discord.Interaction, server: int) -> None:
        await self.act_for(interaction, server)
        player = player_of(interaction)
        ranked = await self._tries.play(player)
        note = ranked_note(ranked, on_server=player.server is not None)
        await self.send_board(interaction, ranked.board, note)
