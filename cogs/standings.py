"""/escalator-leaderboard and /escalator-stats."""

import discord
from discord import app_commands

from bot.features.standings import buttons
from bot.features.standings.model import Tab
from bot.features.standings.service.leaderboards import Leaderboards
from bot.features.standings.service.records import Records
from bot.features.standings.views import stats
from bot.features.standings.views.chart import stats_chart
from bot.features.standings.views.leaderboard import leaderboard
from bot.text import names
from bot.text.language import N_
from cogs.base import Cog, chosen, on_press, player_of


class StandingsCog(Cog):
    @app_commands.command(name="escalator-leaderboard", description=N_("Standings for the daily"))
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await self.open(interaction)

    @on_press(buttons.STANDINGS)
    async def open(self, interaction: discord.Interaction) -> None:
        board = await self.parts[Leaderboards].leaderboard(player_of(interaction), Tab.TODAY)
        await self.send(interaction, leaderboard(board))

    @on_press(buttons.PAGE)
    async def turn(self, interaction: discord.Interaction, tab: int, page: int | None) -> None:
        board = await self.parts[Leaderboards].leaderboard(player_of(interaction), Tab(tab), page)
        await self.replace(interaction, leaderboard(board))

    @on_press(buttons.OWN_PAGE)
    async def jump(self, interaction: discord.Interaction, tab: int) -> None:
        await self.turn(interaction, tab, None)

    @on_press(buttons.CHOOSE_TAB)
    async def switch(self, interaction: discord.Interaction) -> None:
        await self.turn(interaction, chosen(interaction, Tab), 0)

    @app_commands.command(name="escalator-stats", description=N_("Games, wins and streaks"))
    @app_commands.describe(player=N_("Whose stats to show (yours by default)"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        viewer, subject = player_of(interaction), player or interaction.user
        found = await self.parts[Records].stats(viewer, subject.id)
        ratings = found.puzzles.history if found.puzzles else []
        chart = await self.parts.helper.queued(viewer.id, stats_chart, stats.shares(found), ratings)
        name = names.clean(subject.display_name)
        await self.send(interaction, stats.report(found, name, chart))
