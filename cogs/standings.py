"""/escalator-leaderboard."""

import discord
from discord import app_commands

from bot.features.standings import buttons
from bot.features.standings.model import Tab
from bot.features.standings.service.leaderboards import Leaderboards
from bot.features.standings.views import leaderboard
from bot.game.wiring import Services
from bot.text.language import N_
from cogs.base import Cog, chosen, on_press, player_of


class StandingsCog(Cog):
    """The leaderboard, with its menu and its pages."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._leaderboards = services.get(Leaderboards)

    @app_commands.command(name="escalator-leaderboard", description=N_("Standings for the daily"))
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await self.open(interaction)

    @on_press(buttons.STANDINGS)
    async def open(self, interaction: discord.Interaction) -> None:
        board = await self._leaderboards.leaderboard(player_of(interaction), Tab.TODAY)
        await self.send(interaction, leaderboard(board))

    @on_press(buttons.STANDINGS_OF_DAY)
    async def open_day(self, interaction: discord.Interaction, day: int) -> None:
        board = await self._leaderboards.of_day(player_of(interaction), day)
        await self.send(interaction, leaderboard(board))

    @on_press(buttons.PAGE)
    async def turn_page(self, interaction: discord.Interaction, tab: int, page: int | None) -> None:
        board = await self._leaderboards.leaderboard(player_of(interaction), Tab(tab), page)
        await self.edit(interaction, leaderboard(board))

    @on_press(buttons.OWN_PAGE)
    async def own_page(self, interaction: discord.Interaction, tab: int) -> None:
        await self.turn_page(interaction, tab, None)

    @on_press(buttons.CHOOSE_TAB)
    async def switch_tab(self, interaction: discord.Interaction) -> None:
        await self.turn_page(interaction, chosen(interaction, Tab), 0)
