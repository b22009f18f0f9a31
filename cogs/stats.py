"""/escalator-stats, and the list of games."""

import discord
from discord import app_commands

from bot.features.stats import game_list as stats_game_list
from bot.features.stats import views as stats_views
from bot.features.stats.game_list import GameFilter, GameList, game_list
from bot.features.stats.model import Page, Span
from bot.features.stats.service import PlayerStats
from bot.game import days
from bot.game.service.games import Games
from bot.game.store import players
from bot.text.language import N_
from cogs.base import Cog, Screen, chosen, on_press, picked_id, player_of


class StatsCog(Cog):
    """A player's stats, with their menu of pages."""

    _player_stats: PlayerStats

    @app_commands.command(name="escalator-stats", description=N_("Games, wins and streaks"))
    @app_commands.describe(player=N_("Whose stats to show (yours by default)"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        subject = (player or interaction.user).id
        await self.send(interaction, await self._page(interaction, subject, Page.OVERVIEW))

    @on_press(stats_views.STATS)
    async def own_stats(self, interaction: discord.Interaction) -> None:
        await self.send(
            interaction, await self._page(interaction, interaction.user.id, Page.OVERVIEW)
        )

    @on_press(stats_views.CHOOSE_PAGE)
    async def choose_page(self, interaction: discord.Interaction, player: int) -> None:
        page = chosen(interaction, Page)
        # A rating wanders from week to week, so only the long view shows its trend.
        span = Span.ALL_TIME if page is Page.PUZZLES else Span.MONTH
        await self.edit(interaction, await self._page(interaction, player, page, span))

    @on_press(stats_views.SPAN)
    async def choose_span(
        self, interaction: discord.Interaction, player: int, page: int, span: int
    ) -> None:
        await self.edit(interaction, await self._page(interaction, player, Page(page), Span(span)))

    async def _page(
        self, interaction: discord.Interaction, player: int, page: Page, span: Span = Span.MONTH
    ) -> Screen:
        asker = player_of(interaction)
        stats = self._player_stats
        subject = await stats.subject(player, asker, interaction.guild_id)
        if page is Page.OVERVIEW:
            style = (await players.preferences(self.db, asker.id)).style
            return stats_views.overview(subject, await stats.overview(player, asker), style)
        if page is Page.PUZZLES:
            record = await stats.puzzles(player, asker, span)
            zone = await stats.zone(asker)
            today = days.today(self.bot.clock(), zone)
            return lambda viewer: stats_views.puzzle_rating(
                subject, span, record, zone, today, may_attach=viewer.may_attach
            )
        results = await (stats.dailies if page is Page.DAILIES else stats.practice)(
            player, asker, span
        )
        return lambda viewer: stats_views.scores(
            subject, page, span, results, may_attach=viewer.may_attach
        )


class GameListCog(Cog):
    """The list of games, with its filter, its pages and its way to each review."""

    _game_list: GameList
    _games: Games

    @on_press(stats_game_list.GAMES)
    async def open(self, interaction: discord.Interaction) -> None:
        page = await self._game_list.page(player_of(interaction), GameFilter.ALL)
        await self.send(interaction, game_list(page))

    @on_press(stats_game_list.CHOOSE_FILTER)
    async def filter(self, interaction: discord.Interaction) -> None:
        page = await self._game_list.page(player_of(interaction), chosen(interaction, GameFilter))
        await self.edit(interaction, game_list(page))

    @on_press(stats_game_list.OLDER)
    async def older(self, interaction: discord.Interaction, wanted: int, game: int) -> None:
        page = await self._game_list.page(player_of(interaction), GameFilter(wanted), game)
        await self.edit(interaction, game_list(page))

    @on_press(stats_game_list.NEWER)
    async def newer(self, interaction: discord.Interaction, wanted: int, game: int) -> None:
        player = player_of(interaction)
        page = await self._game_list.page(player, GameFilter(wanted), game, newer=True)
        await self.edit(interaction, game_list(page))

    @on_press(stats_game_list.CHOOSE_GAME)
    async def choose_game(self, interaction: discord.Interaction) -> None:
        await self.review(interaction, picked_id(interaction), 0)

    @on_press(stats_game_list.RECORD)
    async def review(self, interaction: discord.Interaction, game_id: int, _: int) -> None:
        player = player_of(interaction)
        game = await self._games.own(player, game_id)
        found = await self.coach.review(player, game.id, game.revision)
        await self.show_review(interaction, found)
