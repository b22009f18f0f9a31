"""Hints and reviews."""

import discord

from bot.features.coach import buttons
from bot.features.coach.model import FullReview, SealedReview
from bot.features.coach.service import Coach
from bot.features.coach.views import hints, review
from bot.features.coach.views.chart import reachable_chart
from bot.game.service.play import Play
from bot.platform.discord import replies
from bot.platform.discord.messages import Message
from cogs.base import Cog, on_press, player_of, viewer_of


class CoachCog(Cog):
    @on_press(buttons.HINT)
    async def hint(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        viewer = viewer_of(interaction)
        board, hint = await self.parts[Coach].hint(viewer.player, game, revision)
        await replies.replace(interaction, await hints.hinted(self.screens, viewer, board, hint))

    @on_press(buttons.BACK)
    async def go_back(
        self, interaction: discord.Interaction, game: int, revision: int, keep: int
    ) -> None:
        board = await self.parts[Play].undo(player_of(interaction), game, revision, keep)
        await self.update_board(interaction, board)

    async def _render(self, player: int, found: SealedReview | FullReview) -> Message:
        if isinstance(found, SealedReview):
            return review.sealed(self.screens, found)
        reachable, fatal = found.review.reachable, found.review.fatal_move
        dot = None if found.on_best_line else found.step
        chart = await self.parts.helper.queued(player, reachable_chart, reachable, fatal, dot)
        return review.full(self.screens, found, chart)

    @on_press(buttons.REVIEW)
    async def review(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        found = await self.parts[Coach].review(player_of(interaction), game, revision)
        await replies.send(interaction, await self._render(interaction.user.id, found))

    @on_press(buttons.STEP)
    async def step(
        self, interaction: discord.Interaction, game: int, rev: int, best: int, step: int, _: int
    ) -> None:
        player = player_of(interaction)
        found = await self.parts[Coach].review(player, game, rev, bool(best), step)
        await replies.replace(interaction, await self._render(player.id, found))

    @on_press(buttons.RETRY)
    async def retry(
        self, interaction: discord.Interaction, game: int, revision: int, best: int, step: int
    ) -> None:
        player = player_of(interaction)
        board = await self.parts[Coach].retry(player, game, revision, bool(best), step)
        await self.send_board(interaction, board)
