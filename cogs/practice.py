"""/escalator."""

import discord
from discord import app_commands

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.practice import buttons, views
from bot.features.practice.model import Dealt, Wish
from bot.features.practice.service.games import Practice
from bot.features.together.service import SharedBoards
from bot.platform.discord.boundary import post_claimed
from bot.text.language import N_, _, speaking
from bot.text.typed_titles import without_title
from cogs.base import Cog, Typed, on_press, player_of, viewer_of, with_rules


class PracticeCog(Cog):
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
        mode: str | None = None,
        difficulty: str | None = None,
        deal: Typed | None = None,
        wrap: bool | None = None,
        private: bool | None = None,
        together: bool | None = None,
    ) -> None:
        rules = (Mode(mode) if mode else None, Difficulty(difficulty) if difficulty else None)
        wish = Wish(*rules, deal and without_title(deal, _("Deal #{number}", number="")), wrap)
        if together:
            await self._share_a_board(interaction, wish, private)
            return
        dealt = await self.parts[Practice].play(player_of(interaction), wish, private)
        await self.send_board(interaction, dealt.board, views.aside(self.screens, dealt, wish))

    async def _share_a_board(
        self, interaction: discord.Interaction, wish: Wish, private: bool | None
    ) -> None:
        viewer, shared = viewer_of(interaction), self.parts[SharedBoards]
        board = await shared.start(viewer.player, interaction.channel_id or 0, wish, private)
        with speaking(await self.public_language(interaction)):
            aside = views.aside(self.screens, Dealt(board, None), wish)
            message = await self.screens.current(viewer, board, aside)
        message = await self.fitted(interaction, message, board.style)
        await post_claimed(interaction, message)

    @on_press(buttons.NEW_GAME)
    async def new_game(self, interaction: discord.Interaction, game: int) -> None:
        private = interaction.message is not None and interaction.message.flags.ephemeral
        board = await self.parts[Practice].another(player_of(interaction), game, private)
        await self.send_board(interaction, board)
