"""The buttons of every board."""

import discord

from bot.game import buttons
from bot.game.service.dealer import Dealer
from bot.game.service.play import Play
from bot.game.views import captions
from bot.game.views.board import Aside
from bot.platform.discord.messages import Message
from cogs.base import Cog, on_press, player_of, viewer_of


class GameCog(Cog):
    @on_press(buttons.MOVE)
    async def move(
        self, interaction: discord.Interaction, game: int, revision: int, move: int
    ) -> None:
        viewer = viewer_of(interaction)
        board = await self.parts[Play].move(viewer.player, game, revision, move)
        self.parts.bot.cooldown.refund_move(viewer.player.id)
        self.parts.bot.languages.adopt(interaction, board.language)
        await self.replace(interaction, await self.screens.current(viewer, board), board.style)

    @on_press(buttons.AUTO_DRAW)
    async def auto_draw(self, interaction: discord.Interaction, game: int) -> None:
        board = await self.parts[Play].start_auto_draw(player_of(interaction), game)
        await self.speak_for(interaction, board)
        await self.update_board(interaction, board, Aside([captions.auto_draw_is_on()]))

    @on_press(buttons.RESUME)
    async def resume(self, interaction: discord.Interaction, game: int) -> None:
        board = await self.parts[Play].resume(player_of(interaction), game)
        await self.send_board(interaction, board._replace(private=True))

    @on_press(buttons.UNDO)
    async def undo(
        self, interaction: discord.Interaction, game: int, revision: int, keep: int
    ) -> None:
        board = await self.parts[Play].undo(player_of(interaction), game, revision, keep)
        await self.update_board(interaction, board)

    @on_press(buttons.ASK_GIVE_UP)
    async def ask_give_up(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        viewer = viewer_of(interaction)
        board = await self.parts[Play].look(viewer.player, game, revision)
        await self.speak_for(interaction, board)
        await self.replace(interaction, self.screens.asking_to_give_up(viewer, board), board.style)

    @on_press(buttons.KEEP_PLAYING)
    async def play_on(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board = await self.parts[Play].look(player_of(interaction), game, revision)
        await self.update_board(interaction, board)

    @on_press(buttons.GIVE_UP)
    async def give_up(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board = await self.parts[Play].give_up(player_of(interaction), game, revision)
        await self.update_board(interaction, board)

    @on_press(buttons.SAME_DEAL)
    async def same_deal(self, interaction: discord.Interaction, game: int) -> None:
        board = await self.parts[Dealer].replay(player_of(interaction), game)
        await self.send_board(interaction, board)

    @on_press(buttons.CANCEL)
    async def cancel(self, interaction: discord.Interaction) -> None:
        await self.replace(interaction, Message(captions.cancelled()))
