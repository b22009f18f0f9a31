"""/escalator, the board's buttons, and help."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client.bot import player_of
from bot.client.challenge_posts import update_post
from bot.client.cog import Cog, on_press
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.service.values import Board
from bot.ui import board as boards
from bot.ui import panels, replies
from bot.ui.custom_ids import Action


class PlayCog(Cog):
    @app_commands.command(description="Play Escalator solitaire, or bring back your game")
    @app_commands.describe(
        mode="Every card showing (the default), or face down",
        difficulty="Easy, normal (the default) and hard can always be won",
        deal="A deal number, such as 1035",
        wrap="Let Kings and Aces play on each other",
        private="Show the board only to you",
    )
    @app_commands.choices(
        mode=[
            Choice(name="escalator (face up)", value=Mode.FACE_UP.value),
            Choice(name="pyramid-golf (face down)", value=Mode.FACE_DOWN.value),
        ],
        difficulty=[Choice(name=level.value, value=level.value) for level in Difficulty],
    )
    async def escalator(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        difficulty: str | None = None,
        deal: str | None = None,
        wrap: bool | None = None,
        private: bool | None = None,
    ) -> None:
        rules = (Mode(mode) if mode else None, Difficulty(difficulty) if difficulty else None)
        player = player_of(interaction)
        board = await self.services.dealer.practice(player, *rules, deal, wrap, private)
        await self.send_board(interaction, board)

    @app_commands.command(name="escalator-help", description="The rules, scoring and privacy")
    async def help(self, interaction: discord.Interaction) -> None:
        await replies.send(interaction, panels.help_page(self.bot.contact))

    async def _played(self, interaction: discord.Interaction, board: Board) -> None:
        try:
            await self.update_board(interaction, board)
        finally:
            if board.outcome and board.challenge:
                await update_post(self.bot, self.services.challenges, board.challenge)

    @on_press(Action.MOVE)
    async def move(
        self, interaction: discord.Interaction, game: int, revision: int, move: int
    ) -> None:
        board = await self.services.play.move(player_of(interaction), game, revision, move)
        self.services.cooldown.refund_move(interaction.user.id)
        await self._played(interaction, board)

    @on_press(Action.UNDO, Action.BACK)
    async def undo(
        self, interaction: discord.Interaction, game: int, revision: int, keep: int
    ) -> None:
        board = await self.services.play.undo(player_of(interaction), game, revision, keep)
        await self.update_board(interaction, board)

    @on_press(Action.ASK_GIVE_UP)
    async def ask_give_up(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        player = player_of(interaction)
        board = await self.services.play.show(player, game, revision)
        question = boards.asking_to_give_up(board, player.name, self.bot.emoji)
        await replies.replace(interaction, question)

    @on_press(Action.KEEP_PLAYING)
    async def play_on(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board = await self.services.play.show(player_of(interaction), game, revision)
        await self.update_board(interaction, board)

    @on_press(Action.GIVE_UP)
    async def give_up(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board = await self.services.play.give_up(player_of(interaction), game, revision)
        await self._played(interaction, board)

    @on_press(Action.NEW_GAME)
    async def new_game(self, interaction: discord.Interaction, game: int) -> None:
        private = interaction.message is not None and interaction.message.flags.ephemeral
        board = await self.services.dealer.another(player_of(interaction), game, private)
        await self.send_board(interaction, board)

    @on_press(Action.SAME_DEAL)
    async def same_deal(self, interaction: discord.Interaction, game: int) -> None:
        board = await self.services.dealer.replay(player_of(interaction), game)
        await self.send_board(interaction, board)
