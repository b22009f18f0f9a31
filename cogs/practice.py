"""/escalator: a practice game, or a shared board."""

from functools import partial

import discord
from discord import app_commands

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features import practice, together
from bot.features.practice import DealOptions, Practice, PracticeBoard
from bot.features.together import SharedBoards, TapTooLate
from bot.game.model import Board
from bot.game.refusals import CountAtStake
from bot.game.store import games as game_store
from bot.game.store import players
from bot.platform.discord.replies import post_or_release
from bot.text.language import N_, _, using_language
from bot.text.typed_titles import without_title
from cogs.base import Cog, Typed, on_press, player_of, viewer_of, with_rules


def _channel_with_others(interaction: discord.Interaction) -> int | None:
    return None if viewer_of(interaction).alone else interaction.channel_id


class PracticeCog(Cog):
    """Starting a practice game or a shared board."""

    _practice: Practice
    _shared_boards: SharedBoards

    @app_commands.command(description=N_("Play Escalator solitaire, or bring back your game"))
    @app_commands.describe(
        deal=N_("A deal number, such as 1035"),
        wrap=N_("Let Kings and Aces play on each other"),
        private=N_("Show the board only to you"),
        together=N_("One public board that anyone here may play"),
    )
    @with_rules
    async def escalator(
        self,
        interaction: discord.Interaction,
        *,
        mode: str | None = None,
        difficulty: str | None = None,
        deal: Typed | None = None,
        wrap: bool | None = None,
        private: bool | None = None,
        together: bool | None = None,
    ) -> None:
        options = DealOptions(
            mode=Mode(mode) if mode else None,
            difficulty=Difficulty(difficulty) if difficulty else None,
            deal=deal and without_title(deal, _("Deal #{number}", number="")),
            wrap=wrap,
        )
        try:
            if together:
                board = await self._shared_boards.start(
                    player_of(interaction), interaction.channel_id or 0, options, private=private
                )
                await self._post_shared(interaction, board, options)
            else:
                await self._play(interaction, options, private=private)
        except CountAtStake as at_stake:
            await self.ask_before_help(interaction, at_stake)

    async def _play(
        self, interaction: discord.Interaction, options: DealOptions, *, private: bool | None
    ) -> None:
        dealt = await self._practice.play(
            player_of(interaction),
            options,
            private=private,
            channel=_channel_with_others(interaction),
        )
        await self.send_board(
            interaction, dealt.board, practice.board_note(self.screens, dealt, options)
        )

    async def _post_shared(
        self, interaction: discord.Interaction, board: Board, options: DealOptions
    ) -> None:
        # If it cannot be posted, New game may be pressed again.
        withdraw = partial(game_store.forget_origin, self.db, board.game)
        post = partial(post_or_release, interaction, release=withdraw)
        with using_language(await self.public_language(interaction)):
            note = practice.board_note(
                self.screens, PracticeBoard(board=board, other=None), options
            )
            screen = await self.board_screen(interaction, board, note)
            await self.answer_with(interaction, screen, board.style, post)

    @on_press(practice.PLAY)
    async def play(self, interaction: discord.Interaction) -> None:
        await self._play(interaction, DealOptions(), private=True)

    @on_press(practice.EASY_GAME)
    async def easy_game(self, interaction: discord.Interaction) -> None:
        await self.send_board(interaction, await self._practice.easy(player_of(interaction)))

    @on_press(practice.NEW_GAME)
    async def new_game(self, interaction: discord.Interaction, game: int) -> None:
        player = player_of(interaction)
        if shared := await self._shared_boards.another(player, interaction.channel_id or 0, game):
            await self._post_shared(interaction, shared, DealOptions())
            return
        private = interaction.message is not None and interaction.message.flags.ephemeral
        await self.send_board(
            interaction,
            await self._practice.another(
                player, game, private=private, channel=_channel_with_others(interaction)
            ),
        )


class TogetherCog(Cog):
    """Moves on a shared board."""

    _shared_boards: SharedBoards

    @on_press(together.MOVE)
    async def move(
        self, interaction: discord.Interaction, game: int, revision: int, move: int
    ) -> None:
        player = player_of(interaction)
        try:
            board = await self._shared_boards.move(player, game, revision, move)
        except TapTooLate as too_late:
            if not too_late.just_now:  # the winning tap's edit was lost, so the post is stuck
                await self.update_board(interaction, too_late.board)
            preferences = await players.preferences(self.db, player.id)
            self.bot.languages.set_chosen(interaction, preferences.language)
            message = together.too_late(too_late, preferences.style)
            await self.send(interaction, message, preferences.style)
        else:
            self.bot.cooldown.refund_move(player.id)
            await self.update_board(interaction, board)
