"""Challenging the channel."""

from functools import partial

import discord

from bot.features import challenge as challenges
from bot.game.views.captions import cancelled
from bot.platform.discord import replies
from bot.platform.discord.error_handler import DISCORD_ERRORS
from bot.platform.discord.messages import Message
from bot.platform.discord.rights import may_edit_posts
from cogs.base import Cog, on_press, player_of


class ChallengeCog(Cog):
    """Posting a challenge, and the buttons on its post."""

    _challenges: challenges.Challenges

    async def _note_post(
        self, interaction: discord.Interaction, challenge: int, message: int | None
    ) -> None:
        channel = interaction.channel_id if may_edit_posts(interaction) else None
        await self._challenges.note_post(challenge, channel, message)

    @on_press(challenges.ASK_CHALLENGE)
    async def ask(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        await self._challenges.candidate(player_of(interaction), game, revision)
        await self.send(interaction, challenges.asking_to_post(game, revision))

    @on_press(challenges.POST)
    async def post(self, interaction: discord.Interaction, game: int, revision: int) -> None:
        language = await self.public_language(interaction)
        scoreboard = await self._challenges.issue(
            player_of(interaction),
            game,
            revision,
            channel=interaction.channel_id or 0,
            language=language.code,
        )
        withdraw = partial(self._challenges.withdraw, game)
        if challenges.CANCEL_POST.name in replies.actions_on(interaction.message):
            try:  # the question closes, and the post follows it
                await replies.edit(interaction, challenges.posting())
            except DISCORD_ERRORS:
                await withdraw()
                raise
        sent = await replies.post_or_release(interaction, challenges.post(scoreboard), withdraw)
        await self._note_post(interaction, game, sent.id)

    @on_press(challenges.CANCEL_POST)
    async def cancel(self, interaction: discord.Interaction, game: int) -> None:
        await self._challenges.check_not_issued(game)
        await self.edit(interaction, Message(cancelled()))

    @on_press(challenges.ACCEPT)
    async def accept(self, interaction: discord.Interaction, challenge: int) -> None:
        if interaction.message:
            # Discord's answer to the post may never have reached us.
            await self._note_post(interaction, challenge, interaction.message.id)
        board = await self._challenges.accept(player_of(interaction), challenge)
        await self.send_board(interaction, board)

    @on_press(challenges.REFRESH)
    async def refresh(self, interaction: discord.Interaction, challenge: int) -> None:
        board = await self._challenges.scoreboard(challenge)
        await replies.edit(interaction, challenges.post(board))
