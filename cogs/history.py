"""The Games button on a player's own stats."""

import discord

from bot.features.coach.service.coach import Coach
from bot.features.coach.views import review
from bot.features.history import buttons
from bot.features.history.model import GameFilter
from bot.features.history.service import History
from bot.features.history.views import game_list
from bot.game.service.games import Games
from bot.game.wiring import Services
from cogs.base import Cog, chosen, on_press, picked_id, player_of


class HistoryCog(Cog):
    """The list of games, with its filter, its pages and its way to each review."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._history = services.get(History)
        self._games = services.get(Games)
        self._coach = services.get(Coach)

    @on_press(buttons.GAMES)
    async def open(self, interaction: discord.Interaction) -> None:
        page = await self._history.page(player_of(interaction), GameFilter.ALL)
        await self.send(interaction, game_list(page))

    @on_press(buttons.CHOOSE_FILTER)
    async def filter(self, interaction: discord.Interaction) -> None:
        page = await self._history.page(player_of(interaction), chosen(interaction, GameFilter))
        await self.edit(interaction, game_list(page))

    @on_press(buttons.OLDER)
    async def older(self, interaction: discord.Interaction, wanted: int, game: int) -> None:
        page = await self._history.page(player_of(interaction), GameFilter(wanted), game)
        await self.edit(interaction, game_list(page))

    @on_press(buttons.NEWER)
    async def newer(self, interaction: discord.Interaction, wanted: int, game: int) -> None:
        player = player_of(interaction)
        page = await self._history.page(player, GameFilter(wanted), game, newer=True)
        await self.edit(interaction, game_list(page))

    @on_press(buttons.CHOOSE_GAME)
    async def choose_game(self, interaction: discord.Interaction) -> None:
        await self.review(interaction, picked_id(interaction), 0)

    @on_press(buttons.RECORD)
    async def review(self, interaction: discord.Interaction, game_id: int, _: int) -> None:
        player = player_of(interaction)
        game = await self._games.own(player, game_id)
        found = await self._coach.review(player, game.id, game.revision)
        await self.send(
            interaction,
            lambda viewer: review.render(self.screens, viewer, found),
            found.board.style,
        )
