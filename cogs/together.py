"""Moves on a shared board. /escalator starts one."""

import discord

from bot.features.together import buttons, views
from bot.features.together.model import Overtaken
from bot.features.together.service import SharedBoards
from bot.game.service.boards import Boards
from cogs.base import Cog, on_press, player_of


class TogetherCog(Cog):
    @on_press(buttons.MOVE)
    async def move(
        self, interaction: discord.Interaction, game: int, revision: int, move: int
    ) -> None:
        player = player_of(interaction)
        try:
            board = await self.parts[SharedBoards].move(player, game, revision, move)
        except Overtaken as overtaken:
            if not overtaken.just_now:  # its edit was lost, and nobody could move again
                await self.update_board(interaction, overtaken.board)
            style, *_, language = await self.parts[Boards].preferences(player.id)
            self.parts.bot.languages.adopt(interaction, language)
            await self.send(interaction, views.overtaken(overtaken, style), style)
        else:
            self.parts.bot.cooldown.refund_move(player.id)
            await self.update_board(interaction, board)
