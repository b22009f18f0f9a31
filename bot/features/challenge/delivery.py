"""Keeping a challenge's post up to date."""

from contextlib import suppress

from bot.features.challenge.model import ChallengeGone
from bot.features.challenge.service import Challenges
from bot.features.challenge.views import post
from bot.platform.discord.delivery import Delivery


async def update_post(challenges: Challenges, delivery: Delivery) -> None:
    with suppress(ChallengeGone):
        scoreboard = await challenges.scoreboard(delivery.item.subject)
        challenge = scoreboard.challenge
        if challenge.channel and challenge.message:
            await delivery.edit(challenge.channel, challenge.message, post(scoreboard))
