"""/escalator-stats."""

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.features.stats import buttons
from bot.features.stats.model import Page, Span, Subject
from bot.features.stats.service import PlayerStats
from bot.features.stats.views import progress
from bot.features.stats.views.overview import overview
from bot.game.wiring import Services
from bot.platform.discord.messages import Message
from bot.platform.discord.rights import may_attach
from bot.text import names
from bot.text.language import N_
from cogs.base import Cog, chosen, on_press, player_of


class StatsCog(Cog):
    """A player's stats, with their menu of pages."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._player_stats = services.get(PlayerStats)
        self._names: LRUCache[tuple[int | None, int], str] = LRUCache(256)  # by server and player

    @app_commands.command(name="escalator-stats", description=N_("Games, wins and streaks"))
    @app_commands.describe(player=N_("Whose stats to show (yours by default)"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        if player:
            self._names[interaction.guild_id, player.id] = player.display_name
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

    async def _subject(self, interaction: discord.Interaction, player: int) -> Subject:
        if player == interaction.user.id:
            return Subject(id=player, name=player_of(interaction).name, is_viewer=True)
        name = self._names.get((interaction.guild_id, player))
        name = name or (await self.bot.fetch_user(player)).display_name
        return Subject(id=player, name=names.clean(name), is_viewer=False)

    async def _page(
        self, interaction: discord.Interaction, player: int, page: Page, span: Span = Span.MONTH
    ) -> Message:
        viewer = player_of(interaction)
        subject = await self._subject(interaction, player)
        stats = self._player_stats
        if page is Page.OVERVIEW:
            return overview(subject, await stats.overview(player, viewer))
        if page is Page.PUZZLES:
            record = await stats.puzzles(player, viewer, span)
            return progress.puzzle_rating(subject, span, record, may_attach=may_attach(interaction))
        results = await (stats.dailies if page is Page.DAILIES else stats.practice)(
            player, viewer, span
        )
        return progress.scores(subject, page, span, results, may_attach=may_attach(interaction))
