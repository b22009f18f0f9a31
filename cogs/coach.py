"""Hints and reviews."""

import discord

from bot.features.coach import buttons
from bot.features.coach.model import FullReview, OutdatedReview, ReviewLine, SealedReview
from bot.features.coach.service.coach import Coach
from bot.features.coach.views import hints, review, verdict
from bot.game.service.play import Play
from bot.game.wiring import Services
from bot.platform.discord.messages import Message
from cogs.base import Cog, on_press, player_of


class CoachCog(Cog):
    """The Hint button, and the review with its buttons."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._coach = services.get(Coach)
        self._play = services.get(Play)
        self._worker = services.worker

    @on_press(buttons.HINT)
    async def hint(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board, hint = await self._coach.hint(player_of(interaction), game, revision)
        await self.use_language_of(interaction, board)
        await self.update_board(interaction, board, hints.hint_note(board, hint))

    @on_press(buttons.BACK)
    async def go_back(
        self, interaction: discord.Interaction, game: int, revision: int, keep: int
    ) -> None:
        board = await self._play.undo(player_of(interaction), game, revision, keep)
        await self.update_board(interaction, board)

    async def _render(self, player: int, found: SealedReview | FullReview) -> Message:
        return await review.render(self.screens, self._worker, player, found)

    @on_press(buttons.REVIEW)
    async def review(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        player = player_of(interaction)
        found = await self._coach.review(player, game, revision)
        await self.send(interaction, await self._render(player.id, found), found.board.style)

    @on_press(buttons.STEP)
    async def step(
        self, interaction: discord.Interaction, game: int, rev: int, line: int, made: int, _: int
    ) -> None:
        player = player_of(interaction)
        try:
            found = await self._coach.step(player, game, rev, ReviewLine(line), made)
        except OutdatedReview as outdated:
            await self.edit(interaction, review.outdated(outdated.board))
        else:
            await self.edit(interaction, await self._render(player.id, found), found.board.style)

    @on_press(buttons.RETRY)
    async def retry(
        self, interaction: discord.Interaction, game: int, revision: int, line: int, made: int
    ) -> None:
        player = player_of(interaction)
        try:
            retry = await self._coach.retry(player, game, revision, ReviewLine(line), made)
        except OutdatedReview as outdated:
            await self.edit(interaction, review.outdated(outdated.board))
        else:
            await self.send_board(interaction, retry.board, verdict.for_retry(retry))
