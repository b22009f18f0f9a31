"""The list of last week's division winners. A division's own table is a tab of the leaderboard."""

import discord

from bot.features.division import buttons, views
from bot.features.division.service.divisions import Divisions
from bot.game.wiring import Services
from cogs.base import Cog, on_press, player_of


class DivisionCog(Cog):
    """The button on Monday's post, and the pages behind it."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._divisions = services.get(Divisions)

    @on_press(buttons.WINNERS)
    async def winners(self, interaction: discord.Interaction, week: int) -> None:
        found = await self._divisions.winners(player_of(interaction).server, week, 0)
        await self.send(interaction, views.winners(found))

    @on_press(buttons.WINNERS_PAGE)
    async def turn_page(
        self, interaction: discord.Interaction, week: int, page: int, _: int
    ) -> None:
        found = await self._divisions.winners(player_of(interaction).server, week, page)
        await self.edit(interaction, views.winners(found))
