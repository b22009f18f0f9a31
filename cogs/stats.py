"""/escalator-stats."""

import discord
from discord import app_commands

from bot.features.stats import buttons
from bot.features.stats.service import PlayerStats
from bot.features.stats.views.report import report
from bot.game.wiring import Services
from bot.platform.discord.rights import may_attach
from bot.text import names
from bot.text.language import N_
from cogs.base import Cog, on_press, player_of


class StatsCog(Cog):
    """A player's stats."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._player_stats = services.get(PlayerStats)

    @app_commands.command(name="escalator-stats", description=N_("Games, wins and streaks"))
    @app_commands.describe(player=N_("Whose stats to show (yours by default)"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self._show(interaction, player or interaction.user)

    @on_press(buttons.STATS)
    async def own_stats(self, interaction: discord.Interaction) -> None:
        await self._show(interaction, interaction.user)

    async def _show(
        self, interaction: discord.Interaction, subject: discord.User | discord.Member
    ) -> None:
        viewer = player_of(interaction)
        stats = await self._player_stats.of(subject.id, viewer)
        name = names.clean(subject.display_name)
        await self.send(interaction, report(stats, name, may_attach=may_attach(interaction)))
