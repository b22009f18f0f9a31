"""/escalator-puzzle."""

from functools import partial

import discord
from discord import app_commands

from bot.engine.hints import Hint
from bot.features.puzzle import buttons
from bot.features.puzzle.model import Showing, Source
from bot.features.puzzle.service.attempts import Attempts
from bot.features.puzzle.service.catalogue import read_puzzle_number
from bot.features.puzzle.service.mistakes import Mistakes
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.puzzle.views.invitations import shared
from bot.features.puzzle.views.screens import screen
from bot.platform.discord.boundary import post_claimed
from bot.text.language import N_, _, speaking
from bot.text.typed_titles import without_title
from cogs.base import Cog, Typed, on_press, player_of, viewer_of


class PuzzleCog(Cog):
    async def _open(self, interaction: discord.Interaction, shown: Showing) -> None:
        message = screen(shown, viewer_of(interaction), self.screens.emoji)
        await self.send(interaction, message, shown.style)

    async def _update(
        self, interaction: discord.Interaction, shown: Showing, hint: Hint | None = None
    ) -> None:
        message = screen(shown, viewer_of(interaction), self.screens.emoji, hint)
        await self.replace(interaction, message, shown.style)

    @app_commands.command(
        name="escalator-puzzle", description=N_("A one-minute ending at your level")
    )
    @app_commands.describe(number=N_("A puzzle's number, to play it unrated"))
    async def puzzle(self, interaction: discord.Interaction, number: Typed | None = None) -> None:
        if number is None:
            await self.rated(interaction)
        else:
            number = without_title(number, _("Puzzle #{number}", number=""))
            await self.numbered(interaction, read_puzzle_number(number))

    @on_press(buttons.PUZZLE)
    async def rated(self, interaction: discord.Interaction) -> None:
        await self._open(interaction, await self.parts[Puzzles].rated(player_of(interaction)))

    @on_press(buttons.NUMBERED)
    async def numbered(self, interaction: discord.Interaction, number: int) -> None:
        shown = await self.parts[Puzzles].numbered(player_of(interaction), number)
        await self._open(interaction, shown)

    @on_press(buttons.NEXT)
    async def next(self, interaction: discord.Interaction) -> None:
        await self._update(interaction, await self.parts[Puzzles].rated(player_of(interaction)))

    @on_press(buttons.MISTAKES)
    async def mistakes(self, interaction: discord.Interaction) -> None:
        await self._update(interaction, await self.parts[Mistakes].next(interaction.user.id))

    @on_press(buttons.MOVE)
    async def move(
        self, interaction: discord.Interaction, puzzle: int, game: int, revision: int, move: int
    ) -> None:
        player = interaction.user.id
        await self.parts.bot.languages.look_up(interaction)
        shown = await self.parts[Attempts].move(player, Source(puzzle, game), revision, move)
        if shown.attempt.revision == revision + 1:
            self.parts.bot.cooldown.refund_move(player)
        await self._update(interaction, shown)

    @on_press(buttons.HINT)
    async def hint(
        self, interaction: discord.Interaction, puzzle: int, game: int, revision: int
    ) -> None:
        at = (interaction.user.id, Source(puzzle, game), revision)
        await self._update(interaction, *await self.parts[Attempts].hint(*at))

    @on_press(buttons.RETRY)
    async def retry(
        self, interaction: discord.Interaction, puzzle: int, game: int, revision: int
    ) -> None:
        at = (interaction.user.id, Source(puzzle, game), revision)
        await self._update(interaction, await self.parts[Attempts].retry(*at))

    @on_press(buttons.ANSWER)
    async def answer(
        self, interaction: discord.Interaction, puzzle: int, game: int, rev: int, made: int, _: int
    ) -> None:
        at = (interaction.user.id, Source(puzzle, game), rev)
        await self._update(interaction, await self.parts[Attempts].answer(*at, made))

    @on_press(buttons.SHARE)
    async def share(self, interaction: discord.Interaction, number: int) -> None:
        player, puzzles = player_of(interaction), self.parts[Puzzles]
        where = (player, number, interaction.channel_id or 0)
        with speaking(await self.public_language(interaction)):
            post = shared(await puzzles.claim_share(*where), player.name)
        await post_claimed(interaction, post, partial(puzzles.release_share, *where))
