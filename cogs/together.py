"""Moves on a shared board. /escalator starts one."""

import discord

from bot.features.together import buttons, views
from bot.features.together.model import TapTooLate
from bot.features.together.service import SharedBoards
from bot.game.wiring import Services
from cogs.base import Cog, on_press, player_of


class TogetherCog(Cog):
    """Moves on a shared board."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shared_boards = services.get(SharedBoards)

    @on_press(buttons.MOVE)
    async def move(
        self, interaction: discord.Interaction, game: int, revision: int, move: int
    ) -> None:
        player = player_of(interaction)
        try:
            board = await self._shared_boards.move(player, game, revision, move)
        except TapTooLate as too_late:
            if not too_late.just_now:  # the winning tap's edit was lost, so the post is stuck
                await self.update_board(interaction, too_late.board)
            preferences = await self.boards.preferences(player.id)
            self.bot.languages.set_chosen(interaction, preferences.language)
            message = views.too_late(too_late, preferences.style)
            await self.send(interaction, message, preferences.style)
        else:
            self.bot.cooldown.refund_move(player.id)
            await self.update_board(interaction, board)
