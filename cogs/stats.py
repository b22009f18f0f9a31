"""/escalator-stats."""

import discord
from discord import app_commands

from bot.features.stats import buttons
from bot.features.stats.model import Page, Span
from bot.features.stats.service import PlayerStats
from bot.features.stats.views import progress
from bot.features.stats.views.overview import overview
from bot.game.wiring import Services
from bot.text.language import N_
from cogs.base import Cog, Screen, chosen, on_press, player_of


class StatsCog(Cog):
    """A player's stats, with their menu of pages."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._player_stats = services.get(PlayerStats)

    @app_commands.command(name="escalator-stats", description=N_("Games, wins and streaks"))
    @app_commands.describe(player=N_("Whose stats to show (yours by default)"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        subject = (player or interaction.user).id
        await self.send(interaction, await self._page(interaction, subject, Page.OVERVIEW))

    @on_press(buttons.STATS)
    async def own_stats(self, interaction: discord.Interaction) -> None:
        await self.send(
            interaction, await self._page(interaction, interaction.user.id, Page.OVERVIEW)
        )

    @on_press(buttons.CHOOSE_PAGE)
    async def choose_page(self, interaction: discord.Interaction, player: int) -> None:
        page = chosen(interaction, Page)
        # A rating wanders from week to week, so only the long view shows its trend.
        span = Span.ALL_TIME if page is Page.PUZZLES else Span.MONTH
        await self.edit(interaction, await self._page(interaction, player, page, span))

    @on_press(buttons.SPAN)
    async def choose_span(
        self, interaction: discord.Interaction, player: int, page: int, days: int
    ) -> None:
        await self.edit(interaction, await self._page(interaction, player, Page(page), Span(days)))

    async def _page(
        self, interaction: discord.Interaction, player: int, page: Page, span: Span = Span.MONTH
    ) -> Screen:
        asker = player_of(interaction)
        stats = self._player_stats
        subject = await stats.subject(player, asker, interaction.guild_id)
        if page is Page.OVERVIEW:
            return overview(subject, await stats.overview(player, asker))
        if page is Page.PUZZLES:
            record = await stats.puzzles(player, asker, span)
            return lambda viewer: progress.puzzle_rating(
                subject, span, record, may_attach=viewer.may_attach
            )
        results = await (stats.dailies if page is Page.DAILIES else stats.practice)(
            player, asker, span
        )
        return lambda viewer: progress.scores(
            subject, page, span, results, may_attach=viewer.may_attach
        )
