"""Challenging the channel."""

from functools import partial

import discord

from bot.client.bot import player_of
from bot.client.boundary import post_claimed
from bot.client.cog import Cog, on_press
from bot.ui import posts, replies
from bot.ui.custom_ids import Action


class ChallengeCog(Cog):
    @on_press(Action.CHALLENGE)
    async def issue(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        challenges = self.services.challenges
        board = await challenges.issue(player_of(interaction), game, revision)
        withdraw = partial(challenges.withdraw, game)
        message = await post_claimed(interaction, posts.challenge(board), withdraw)
        await challenges.posted(game, interaction.channel_id, message)

    @on_press(Action.ACCEPT)
    async def accept(self, interaction: discord.Interaction, challenge: int) -> None:
        post = interaction.channel_id, interaction.message.id if interaction.message else None
        board = await self.services.challenges.accept(player_of(interaction), challenge, post)
        await self.send_board(interaction, board)

    @on_press(Action.SCORES)
    async def refresh(self, interaction: discord.Interaction, challenge: int) -> None:
        board = await self.services.challenges.scoreboard(challenge)
        await replies.replace(interaction, posts.challenge(board))
