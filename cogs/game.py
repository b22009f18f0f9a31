"""The buttons of every board."""

import discord

from bot.game import buttons
from bot.game.service.dealer import Dealer
from bot.game.service.play import Play
from bot.platform.discord import replies
from cogs.base import Cog, on_press, player_of, viewer_of


class GameCog(Cog):
    @on_press(buttons.MOVE)
    async def move(
        self, interaction: discord.Interaction, game: int, revision: int, move: int
    ) -> None:
        viewer = viewer_of(interaction)
        board = await self.parts[Play].move(viewer.player, game, revision, move)
        self.parts.bot.cooldown.refund_move(viewer.player.id)
        await replies.replace(interaction, await self.screens.current(viewer, board))

    @on_press(buttons.UNDO)
    async def undo(
        self, interaction: discord.Interaction, game: int, revision: int, keep: int
    ) -> None:
        board = await self.parts[Play].undo(player_of(interaction), game, revision, keep)
        await self.update_board(interaction, board)

    @on_press(buttons.ASK_GIVE_UP)
    async def ask_give_up(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        viewer = viewer_of(interaction)
        board = await self.parts[Play].show(viewer.player, game, revision)
        await replies.replace(interaction, self.screens.asking_to_give_up(viewer, board))

    @on_press(buttons.KEEP_PLAYING)
    async def play_on(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board = await self.parts[Play].show(player_of(interaction), game, revision)
        await self.update_board(interaction, board)

    @on_press(buttons.GIVE_UP)
    async def give_up(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board = await self.parts[Play].give_up(player_of(interaction), game, revision)
        await self.update_board(interaction, board)

    @on_press(buttons.SAME_DEAL)
    async def same_deal(self, interaction: discord.Interaction, game: int) -> None:
        board = await self.parts[Dealer].replay(player_of(interaction), game)
        await self.send_board(interaction, board)
