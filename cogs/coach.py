"""Hints and reviews."""

import discord

from bot.client.bot import player_of
from bot.client.cog import Cog, on_press
from bot.service.coach import FullReview, SealedReview
from bot.ui import board as boards
from bot.ui import replies
from bot.ui import review as reviews
from bot.ui.charts import reachable_chart
from bot.ui.custom_ids import Action
from bot.ui.replies import Message


class CoachCog(Cog):
    @on_press(Action.HINT)
    async def hint(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        player = player_of(interaction)
        board, hint = await self.services.coach.hint(player, game, revision)
        await replies.replace(interaction, boards.playing(board, player.name, self.bot.emoji, hint))

    async def _render(self, player: int, found: SealedReview | FullReview) -> Message:
        if isinstance(found, SealedReview):
            return reviews.sealed(found)
        reachable, fatal = found.review.reachable, found.review.fatal_move
        dot = None if found.on_best_line else found.step
        worker = self.services.worker
        chart = await worker.queued(player, reachable_chart, reachable, fatal, dot)
        return reviews.full(found, self.bot.emoji, chart)

    @on_press(Action.REVIEW)
    async def review(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        found = await self.services.coach.review(player_of(interaction), game, revision)
        await replies.send(interaction, await self._render(interaction.user.id, found))

    @on_press(Action.STEP)
    async def step(
        self, interaction: discord.Interaction, game: int, rev: int, best: int, step: int, _: int
    ) -> None:
        player = player_of(interaction)
        found = await self.services.coach.review(player, game, rev, bool(best), step)
        await replies.replace(interaction, await self._render(player.id, found))

    @on_press(Action.RETRY)
    async def retry(
        self, interaction: discord.Interaction, game: int, revision: int, best: int, step: int
    ) -> None:
        player = player_of(interaction)
        board = await self.services.coach.retry(player, game, revision, bool(best), step)
        await self.send_board(interaction, board)
