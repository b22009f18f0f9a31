"""Noticing a new server, and the first player there who could set it up."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.errors import DatabaseUnavailable
from bot.features.welcome import views
from bot.features.welcome.service import Welcomes
from bot.game.wiring import Services
from bot.platform.discord import rights
from bot.platform.discord.error_handler import DISCORD_ERRORS
from cogs.base import Cog


class WelcomeCog(Cog):
    """Welcomes a server that has just added the bot, and offers Set up once."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._welcomes = services.get(Welcomes)

    @Cog.listener()
    async def on_membership(self, server: int, joined_at: datetime) -> None:
        guild = self.bot.get_guild(server)
        if not (self._welcomes.is_newly_added(joined_at) and guild and guild.me):
            return
        channel = guild.system_channel
        if channel and channel.permissions_for(guild.me) >= rights.POSTING:
            welcoming = partial(self._welcomes.welcome, server, channel.id)
            await self.bot.scheduler.run_until_done("welcome a new server", 20, welcoming)

    @Cog.listener()
    async def on_app_command_completion(
        self, interaction: discord.Interaction, command: app_commands.Command[Any, Any, Any]
    ) -> None:
        server = interaction.guild_id
        if not (server and rights.manages_server(interaction)) or command.name == "escalator-admin":
            return
        with suppress(DatabaseUnavailable, *DISCORD_ERRORS):  # their own answer has been sent
            if await self._welcomes.should_offer_set_up(server):
                has_bot = self.bot.get_guild(server) is not None
                await self.send(interaction, views.offer(self.bot.application_id, has_bot=has_bot))
