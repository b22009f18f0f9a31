"""/escalator-leaderboard, and the winners of the divisions."""

import discord
from discord import app_commands

from bot.features.standings import views
from bot.features.standings.division import views as division_views
from bot.features.standings.division.service import Divisions
from bot.features.standings.model import Tab
from bot.features.standings.service import Leaderboards
from bot.features.standings.settled.views import hall_of_fame
from bot.game.model import Player
from bot.platform.discord.messages import Message
from bot.text.language import N_
from cogs.base import Cog, chosen, on_press, player_of


def _first_page(tab: Tab) -> int | None:
    """A division opens on the player's own page, and any other table at its top."""
    return None if tab is Tab.DIVISION else 0


class StandingsCog(Cog):
    """The leaderboard, with its menu and its pages."""

    _leaderboards: Leaderboards
    _divisions: Divisions

    async def _table(self, player: Player, tab: Tab, page: int | None) -> Message:
        """A page of a table. Someone with no division gets today's first page in its place."""
        if tab is Tab.DIVISION:
            if table := await self._divisions.table(player, page):
                await self._leaderboards.check_for_leavers(player, table.board)
                return division_views.table(table)
            return await self._table(player, Tab.TODAY, 0)
        if tab is Tab.CHAMPIONS:
            if player.server is None:
                return await self._table(player, Tab.TODAY, 0)
            found = await self._leaderboards.hall_of_fame(player.server, page)
            return hall_of_fame(found, has_division=await self._divisions.has_division(player))
        board = await self._leaderboards.leaderboard(player, tab, page)
        return views.leaderboard(board, has_division=await self._divisions.has_division(player))

    async def _day(self, player: Player, day: int, page: int | None) -> Message:
        board = await self._leaderboards.of_day(player, day, page)
        return views.leaderboard(board, has_division=await self._divisions.has_division(player))

    @app_commands.command(name="escalator-leaderboard", description=N_("Standings for the daily"))
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await self.open(interaction)

    @on_press(views.STANDINGS)
    async def open(self, interaction: discord.Interaction) -> None:
        await self.send(interaction, await self._table(player_of(interaction), Tab.DIVISION, None))

    @on_press(views.TODAYS_STANDINGS)
    async def open_today(self, interaction: discord.Interaction) -> None:
        await self.send(interaction, await self._table(player_of(interaction), Tab.TODAY, 0))

    @on_press(views.STANDINGS_OF_DAY)
    async def open_day(self, interaction: discord.Interaction, day: int) -> None:
        await self.send(interaction, await self._day(player_of(interaction), day, 0))

    @on_press(views.PAGE_OF_DAY)
    async def turn_day_page(
        self, interaction: discord.Interaction, day: int, page: int | None
    ) -> None:
        await self.edit(interaction, await self._day(player_of(interaction), day, page))

    @on_press(views.OWN_PAGE_OF_DAY)
    async def own_day_page(self, interaction: discord.Interaction, day: int) -> None:
        await self.turn_day_page(interaction, day, None)

    @on_press(views.PAGE)
    async def turn_page(self, interaction: discord.Interaction, tab: int, page: int | None) -> None:
        await self.edit(interaction, await self._table(player_of(interaction), Tab(tab), page))

    @on_press(views.OWN_PAGE)
    async def own_page(self, interaction: discord.Interaction, tab: int) -> None:
        await self.turn_page(interaction, tab, None)

    @on_press(views.CHOOSE_TAB)
    async def switch_tab(self, interaction: discord.Interaction) -> None:
        tab = chosen(interaction, Tab)
        await self.turn_page(interaction, tab, _first_page(tab))


class DivisionCog(Cog):
    """The button on Monday's post, and the pages behind it."""

    _divisions: Divisions

    @on_press(division_views.WINNERS)
    async def winners(self, interaction: discord.Interaction, week: int) -> None:
        found = await self._divisions.winners(player_of(interaction).server, week, 0)
        await self.send(interaction, division_views.winners(found))

    @on_press(division_views.WINNERS_PAGE)
    async def turn_page(
        self, interaction: discord.Interaction, week: int, page: int, _: int
    ) -> None:
        found = await self._divisions.winners(player_of(interaction).server, week, page)
        await self.edit(interaction, division_views.winners(found))
