"""/escalator-leaderboard and /escalator-stats."""

import discord
from discord import app_commands

from bot.client.bot import player_of
from bot.client.cog import Cog, on_press
from bot.service.standings import Period
from bot.ui import names, replies, standings, stats
from bot.ui.charts import calendar_chart
from bot.ui.custom_ids import Action, UnknownButton


class StandingsCog(Cog):
    @app_commands.command(name="escalator-leaderboard", description="Standings for the daily")
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await self.open(interaction)

    @on_press(Action.STANDINGS)
    async def open(self, interaction: discord.Interaction) -> None:
        board = await self.services.standings.leaderboard(player_of(interaction), Period.TODAY)
        await replies.send(interaction, standings.leaderboard(board))

    @on_press(Action.PAGE)
    async def turn(self, interaction: discord.Interaction, period: int, page: int) -> None:
        player = player_of(interaction)
        board = await self.services.standings.leaderboard(player, Period(period), page)
        await replies.replace(interaction, standings.leaderboard(board))

    @on_press(Action.PERIOD)
    async def switch(self, interaction: discord.Interaction) -> None:
        chosen = dict(interaction.data or {}).get("values")
        period = next((period for period in Period if chosen == [str(period.value)]), None)
        if period is None:
            raise UnknownButton
        await self.turn(interaction, period, 0)

    @app_commands.command(name="escalator-stats", description="Games, wins and streaks")
    @app_commands.describe(player="Whose stats to show (yours by default)")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        viewer, subject = player_of(interaction), player or interaction.user
        found = await self.services.standings.stats(viewer, subject.id)
        chart = await self.services.worker.queued(viewer.id, calendar_chart, stats.marks(found))
        name = names.clean(subject.display_name)
        await replies.send(interaction, stats.report(found, name, chart))
