"""/escalator-help."""

import discord
from discord import app_commands

from bot.features.home.views import home
from bot.game.wiring import Services
from bot.text.language import N_
from cogs.base import Cog


class HomeCog(Cog):
    """The home screen. Each of its buttons is handled by its own feature."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._contact = services.config.contact

    @app_commands.command(name="escalator-help", description=N_("Every way to play, and the rules"))
    async def help(self, interaction: discord.Interaction) -> None:
        await self.send(interaction, home(self._contact))
