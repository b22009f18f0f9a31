"""/escalator-puzzle."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.features.puzzle import store
from bot.features.puzzle import views as puzzle_views
from bot.features.puzzle.model import AttemptKey, Idea, NumberAndIdea, PuzzleBoard
from bot.features.puzzle.service.attempts import Attempts
from bot.features.puzzle.service.catalogue import read_puzzle_number
from bot.features.puzzle.service.mistakes import Mistakes
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.puzzle.views import IDEAS, answer_with_mistake, screen, shared
from bot.game.refusals import CountAtStake
from bot.platform.discord.replies import post_or_release
from bot.text.language import N_, _, using_language
from bot.text.typed_titles import without_title
from cogs.base import Cog, Typed, on_press, player_of


class PuzzleCog(Cog):
    """Opening, playing and sharing a puzzle."""

    _puzzles: Puzzles
    _mistakes: Mistakes
    _attempts: Attempts

    async def _open(self, interaction: discord.Interaction, board: PuzzleBoard) -> None:
        await self.send(
            interaction, lambda viewer: screen(board, viewer, self.screens.emoji), board.style
        )

    async def _update(self, interaction: discord.Interaction, board: PuzzleBoard) -> None:
        await self.edit(
            interaction, lambda viewer: screen(board, viewer, self.screens.emoji), board.style
        )

    @app_commands.command(
        name="escalator-puzzle", description=N_("A one-minute ending at your level")
    )
    @app_commands.describe(
        number=N_("A puzzle's number, to play it unrated"), idea=N_("An idea to practise, unrated")
    )
    @app_commands.choices(
        idea=[Choice(name=name, value=str(idea.name).lower()) for idea, name in IDEAS.items()]
    )
    async def puzzle(
        self, interaction: discord.Interaction, number: Typed | None = None, idea: str | None = None
    ) -> None:
        if number is not None and idea is not None:
            raise NumberAndIdea
        try:
            if idea is not None:
                await self.practise(interaction, Idea[idea.upper()])
            elif number is None:
                await self.rated(interaction)
            else:
                number = without_title(number, _("Puzzle #{number}", number=""))
                await self.numbered(interaction, read_puzzle_number(number))
        except CountAtStake as at_stake:
            await self.ask_before_help(interaction, at_stake)

    @on_press(puzzle_views.PUZZLE)
    async def rated(self, interaction: discord.Interaction) -> None:
        await self._open(interaction, await self._puzzles.rated(player_of(interaction)))

    @on_press(puzzle_views.NUMBERED)
    async def numbered(self, interaction: discord.Interaction, number: int) -> None:
        board = await self._puzzles.numbered(player_of(interaction), number)
        await self._open(interaction, board)

    @on_press(puzzle_views.NEXT)
    async def next(self, interaction: discord.Interaction) -> None:
        await self._update(interaction, await self._puzzles.rated(player_of(interaction)))

    @on_press(puzzle_views.PRACTISE)
    async def practise(self, interaction: discord.Interaction, idea: int) -> None:
        await self._open(
            interaction, await self._puzzles.practise(player_of(interaction), Idea(idea))
        )

    @on_press(puzzle_views.PRACTISE_NEXT)
    async def practise_next(self, interaction: discord.Interaction, idea: int) -> None:
        await self._update(
            interaction, await self._puzzles.practise(player_of(interaction), Idea(idea))
        )

    @on_press(puzzle_views.SKIP)
    async def skip(self, interaction: discord.Interaction, game: int) -> None:
        try:
            await self._update(interaction, await self._mistakes.skip(interaction.user.id, game))
        except CountAtStake as at_stake:
            await self.ask_before_help(interaction, at_stake, answer_with_mistake(at_stake))

    @on_press(puzzle_views.MISTAKES)
    async def mistakes(self, interaction: discord.Interaction) -> None:
        try:
            await self._update(interaction, await self._mistakes.next(interaction.user.id))
        except CountAtStake as at_stake:
            await self.ask_before_help(interaction, at_stake, answer_with_mistake(at_stake))

    @on_press(puzzle_views.ANSWER_WITH_MISTAKE)
    async def mistake(self, interaction: discord.Interaction, game: int) -> None:
        lost = await self.help_with_deal.accept(player_of(interaction), game)
        await self._update(interaction, await self._mistakes.of_game(lost))

    @on_press(puzzle_views.MOVE)
    async def move(
        self, interaction: discord.Interaction, puzzle: int, game: int, revision: int, move: int
    ) -> None:
        player = interaction.user.id
        await self.bot.languages.look_up(interaction)
        board = await self._attempts.move(
            player, AttemptKey(puzzle=puzzle, game=game), revision, move
        )
        if board.attempt.revision == revision + 1:
            self.bot.cooldown.refund_move(player)
        await self._update(interaction, board)

    @on_press(puzzle_views.HINT)
    async def hint(
        self, interaction: discord.Interaction, puzzle: int, game: int, revision: int
    ) -> None:
        key = AttemptKey(puzzle=puzzle, game=game)
        await self._update(
            interaction, await self._attempts.hint(interaction.user.id, key, revision)
        )

    @on_press(puzzle_views.SECOND_CHANCE)
    async def second_chance(
        self, interaction: discord.Interaction, puzzle: int, game: int, revision: int
    ) -> None:
        key = AttemptKey(puzzle=puzzle, game=game)
        await self._update(
            interaction, await self._attempts.second_chance(interaction.user.id, key, revision)
        )

    @on_press(puzzle_views.ANSWER)
    async def answer(
        self, interaction: discord.Interaction, puzzle: int, game: int, rev: int, made: int, _: int
    ) -> None:
        key = AttemptKey(puzzle=puzzle, game=game)
        await self._update(
            interaction, await self._attempts.answer(interaction.user.id, key, rev, made)
        )

    @on_press(puzzle_views.SHARE)
    async def share(self, interaction: discord.Interaction, number: int) -> None:
        player = player_of(interaction)
        channel = interaction.channel_id or 0
        attempt = await self._puzzles.claim_share(player, number, channel)
        with using_language(await self.public_language(interaction)):
            post = shared(attempt, player.name)
        release = partial(store.release_share, self.db, player.id, number, player.server or channel)
        await post_or_release(interaction, post, release)
