"""Hints and reviews."""

import discord

from bot.features.coach import buttons
from bot.features.coach.model import FullReview, OutdatedReview, SealedReview, Track
from bot.features.coach.service.coach import Coach
from bot.features.coach.views import hints, review, verdict
from bot.game.service.play import Play
from bot.platform.discord.messages import Message
from cogs.base import Cog, on_press, player_of


class CoachCog(Cog):
    @on_press(buttons.HINT)
    async def hint(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        board, hint = await self.parts[Coach].hint(player_of(interaction), game, revision)
        await self.speak_for(interaction, board)
        await self.update_board(interaction, board, hints.aside(board, hint))

    @on_press(buttons.BACK)
    async def go_back(
        self, interaction: discord.Interaction, game: int, revision: int, keep: int
    ) -> None:
        board = await self.parts[Play].undo(player_of(interaction), game, revision, keep)
        await self.update_board(interaction, board)

    async def _render(self, player: int, found: SealedReview | FullReview) -> Message:
        return await review.render(self.screens, self.parts.helper, player, found)

    @on_press(buttons.REVIEW)
    async def review(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        player = player_of(interaction)
        found = await self.parts[Coach].review(player, game, revision)
        await self.send(interaction, await self._render(player.id, found), found.board.style)

    @on_press(buttons.STEP)
    async def step(
        self, interaction: discord.Interaction, game: int, rev: int, track: int, made: int, _: int
    ) -> None:
        player = player_of(interaction)
        try:
            found = await self.parts[Coach].step(player, game, rev, Track(track), made)
        except OutdatedReview as outdated:
            await self.replace(interaction, review.outdated(outdated.board))
        else:
            await self.replace(interaction, await self._render(player.id, found), found.board.style)

    @on_press(buttons.RETRY)
    async def retry(
        self, interaction: discord.Interaction, game: int, revision: int, track: int, made: int
    ) -> None:
        player = player_of(interaction)
        try:
            retry = await self.parts[Coach].retry(player, game, revision, Track(track), made)
        except OutdatedReview as outdated:
            await self.replace(interaction, review.outdated(outdated.board))
        else:
            await self.send_board(interaction, retry.board, verdict.for_retry(retry))
