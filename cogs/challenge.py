"""Challenging the channel."""

from functools import partial

import discord

from bot.features.challenge import buttons, views
from bot.features.challenge.service import Challenges
from bot.platform.discord import replies
from bot.platform.discord.boundary import post_claimed
from cogs.base import Cog, on_press, player_of


class ChallengeCog(Cog):
    @on_press(buttons.ASK_CHALLENGE)
    async def ask(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        await self.parts[Challenges].candidate(player_of(interaction), game, revision)
        await self.send(interaction, views.asking_to_post(game, revision))

    @on_press(buttons.POST_NUMBERED)
    async def post_numbered(self, interaction: discord.Interaction, game: int, rev: int) -> None:
        await self.post(interaction, game, rev, numbered=True)

    @on_press(buttons.POST)
    async def post(
        self, interaction: discord.Interaction, game: int, revision: int, numbered: bool = False
    ) -> None:
        challenges = self.parts[Challenges]
        where = interaction.channel_id or 0, (await self.public_language(interaction)).code
        board = await challenges.issue(player_of(interaction), game, revision, numbered, *where)
        withdraw = partial(challenges.withdraw, game)
        sent = await post_claimed(interaction, views.post(board), withdraw)
        await challenges.posted(game, interaction.channel_id, sent.id)

    @on_press(buttons.ACCEPT)
    async def accept(self, interaction: discord.Interaction, challenge: int) -> None:
        post = interaction.channel_id, interaction.message.id if interaction.message else None
        board = await self.parts[Challenges].accept(player_of(interaction), challenge, post)
        await self.send_board(interaction, board)

    @on_press(buttons.SCORES)
    async def refresh(self, interaction: discord.Interaction, challenge: int) -> None:
        board = await self.parts[Challenges].scoreboard(challenge)
        await replies.replace(interaction, views.post(board))
