"""Compare, its menu, and the other player's game."""

import discord

from bot.features.compare import views
from bot.features.compare.model import Comparison
from bot.features.compare.service import Comparisons
from cogs.base import Cog, Screen, on_press, picked_id, player_of


class CompareCog(Cog):
    """A comparison is always private, so its buttons are pressed only by its own player."""

    _comparisons: Comparisons

    def _screen(self, found: Comparison) -> Screen:
        return lambda viewer: views.comparison(self.screens, viewer, found)

    @on_press(views.COMPARE)
    async def open(self, interaction: discord.Interaction, game: int) -> None:
        found = await self._comparisons.compare(player_of(interaction), game)
        await self.send(interaction, self._screen(found), found.board.style)

    @on_press(views.CHOOSE)
    async def choose(self, interaction: discord.Interaction, game: int) -> None:
        found = await self._comparisons.pick(player_of(interaction), game, picked_id(interaction))
        await self.edit(interaction, self._screen(found), found.board.style)

    @on_press(views.CHOOSE_MEMBER)
    async def choose_member(self, interaction: discord.Interaction, game: int) -> None:
        await self.choose(interaction, game)

    @on_press(views.BACK)
    async def back(self, interaction: discord.Interaction, game: int, other: int) -> None:
        found = await self._comparisons.compare(player_of(interaction), game, other)
        await self.edit(interaction, self._screen(found), found.board.style)

    @on_press(views.ANSWER)
    async def answer(self, interaction: discord.Interaction, game: int, other: int) -> None:
        await self.help_with_deal.accept(player_of(interaction), game)
        await self.back(interaction, game, other)

    @on_press(views.REMOVE_RIVAL)
    async def remove_rival(self, interaction: discord.Interaction, game: int, other: int) -> None:
        await self._comparisons.remove_rival(player_of(interaction))
        await self.back(interaction, game, other)

    @on_press(views.THEIR_GAME)
    async def their_game(
        self, interaction: discord.Interaction, game: int, other: int, made: int, _: int
    ) -> None:
        found = await self._comparisons.step(player_of(interaction), game, other, made)
        await self.edit(
            interaction,
            lambda viewer: views.their_game(self.screens, viewer, found),
            found.board.style,
        )
