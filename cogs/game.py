"""The buttons of every board."""

from dataclasses import replace
from functools import partial

import discord

from bot.engine.rules import IllegalMove
from bot.game import buttons
from bot.game.service.dealer import Dealer
from bot.game.service.play import Play
from bot.platform.discord.rights import manages_server
from cogs.base import Cog, on_press, player_of


class GameCog(Cog):
    """Moves, Undo, Give up and the other buttons of every board. An admin may end a shared one."""

    _play: Play
    _dealer: Dealer

    @on_press(buttons.MOVE)
    async def move(
        self, interaction: discord.Interaction, game: int, revision: int, move: int
    ) -> None:
        player = player_of(interaction)
        board = await self._play.move(player, game, revision, move)
        self.bot.cooldown.refund_move(player.id)
        self.bot.languages.set_chosen(interaction, board.language)
        await self.edit(interaction, await self.board_screen(interaction, board), board.style)

    @on_press(buttons.NO_MOVE)
    async def no_move(self, interaction: discord.Interaction, slot: int) -> None:
        raise IllegalMove

    @on_press(buttons.RESUME)
    async def resume(self, interaction: discord.Interaction, game: int) -> None:
        board = await self._play.resume(player_of(interaction), game)
        await self.send_board(interaction, replace(board, private=True))

    @on_press(buttons.UNDO)
    async def undo(
        self, interaction: discord.Interaction, game: int, revision: int, keep: int
    ) -> None:
        board = await self._play.undo(player_of(interaction), game, revision, keep)
        await self.update_board(interaction, board)

    @on_press(buttons.ASK_GIVE_UP)
    async def ask_give_up(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board = await self._play.current_board(
            player_of(interaction), game, revision, or_shared=manages_server(interaction)
        )
        await self.use_language_of(interaction, board)
        question = partial(self.screens.asking_to_give_up, board=board)
        await self.edit(interaction, question, board.style)

    @on_press(buttons.KEEP_PLAYING)
    async def keep_playing(
        self, interaction: discord.Interaction, game: int, revision: int
    ) -> None:
        board = await self._play.current_board(
            player_of(interaction), game, revision, or_shared=manages_server(interaction)
        )
        await self.update_board(interaction, board)

    @on_press(buttons.GIVE_UP)
    async def give_up(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board = await self._play.give_up(
            player_of(interaction), game, revision, or_shared=manages_server(interaction)
        )
        await self.update_board(interaction, board)

    @on_press(buttons.SAME_DEAL)
    async def same_deal(self, interaction: discord.Interaction, game: int) -> None:
        board = await self._dealer.replay(player_of(interaction), game)
        await self.answer_with_board(interaction, board, question=[buttons.SAME_DEAL])
