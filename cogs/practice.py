"""/escalator."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.practice import buttons, views
from bot.features.practice.model import Wish
from bot.features.practice.service.games import Practice
from bot.game.views.terms import DIFFICULTIES
from bot.text.language import N_
from cogs.base import Cog, Typed, on_press, player_of


class PracticeCog(Cog):
    @app_commands.command(description=N_("Play Escalator solitaire, or bring back your game"))
    @app_commands.describe(
        mode=N_("Every card showing (the default), or face down"),
        difficulty=N_("Easy, normal (the default) and hard can always be won"),
        deal=N_("A deal number, such as 1035"),
        wrap=N_("Let Kings and Aces play on each other"),
        private=N_("Show the board only to you"),
    )
    @app_commands.choices(
        mode=[
            Choice(name=N_("escalator (face up)"), value=Mode.FACE_UP.value),
            Choice(name=N_("pyramid-golf (face down)"), value=Mode.FACE_DOWN.value),
        ],
        difficulty=[Choice(name=name, value=level.value) for level, name in DIFFICULTIES.items()],
    )
    async def escalator(
        self,
        interaction: discord.Interaction,
        mode: str | None = None,
        difficulty: str | None = None,
        deal: Typed | None = None,
        wrap: bool | None = None,
        private: bool | None = None,
    ) -> None:
        rules = (Mode(mode) if mode else None, Difficulty(difficulty) if difficulty else None)
        wish = Wish(*rules, deal, wrap)
        dealt = await self.parts[Practice].play(player_of(interaction), wish, private)
        await self.send_board(interaction, dealt.board, views.aside(self.screens, dealt, wish))

    @on_press(buttons.NEW_GAME)
    async def new_game(self, interaction: discord.Interaction, game: int) -> None:
        private = interaction.message is not None and interaction.message.flags.ephemeral
        board = await self.parts[Practice].another(player_of(interaction), game, private)
        await self.send_board(interaction, board)
