"""Bringing a challenge's message up to date."""

import logging

import discord

from bot.client.boundary import DISCORD_FAULTS, describe
from bot.errors import DatabaseUnavailable
from bot.service.challenges import Challenges
from bot.ui import posts, replies

log = logging.getLogger(__name__)


async def update_post(client: discord.Client, challenges: Challenges, challenge_id: int) -> None:
    """Best effort: where the bot may not edit it, its Refresh button still works."""
    try:
        shown = None
        # Someone may finish during the edit, and theirs may land first. Whoever is last repairs it.
        while (board := await challenges.scoreboard(challenge_id)) != shown:
            channel, message = board.challenge.channel, board.challenge.message
            if channel is None or message is None:
                return
            post = client.get_partial_messageable(channel).get_partial_message(message)
            await post.edit(**replies.for_editing(posts.challenge(shown := board)))
    except (DatabaseUnavailable, *DISCORD_FAULTS) as error:
        log.info("A challenge's message was not updated (%s)", describe(error))
