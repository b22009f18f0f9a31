"""Posting the recaps that are due."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import discord

from bot.client.boundary import DISCORD_FAULTS, describe
from bot.service.recaps import Due, Recaps
from bot.ui import posts, replies

log = logging.getLogger(__name__)

AT_ONCE = 20
PATIENCE = 30  # seconds; a rate-limited channel must not hold up the next round
NEEDS = "the bot needs View Channel, Send Messages and Embed Links in that channel."


async def _post(client: discord.Client, recaps: Recaps, due: Due) -> None:
    recap, server = await recaps.claim(due), due.server
    if recap is None or server.recap_channel is None:
        return
    problem, retry = None, False
    try:
        # By id: the channel's server may be on another process's shard. The nonce lets Discord
        # drop a retry of a post that it had accepted after all.
        async with asyncio.timeout(PATIENCE):
            await client.get_partial_messageable(server.recap_channel).send(
                nonce=f"{server.server:x}.{due.day}", **replies.for_sending(posts.recap(recap))
            )
    except DISCORD_FAULTS as error:
        status = getattr(error, "status", 500)
        retry = status >= 500 or status == 429
        problem = {
            403: f"permission is missing: {NEEDS}",
            404: "its channel no longer exists. Pick another `recap_channel`.",
        }.get(status, "Discord was failing." if retry else "Discord refused it in that channel.")
        log.warning("The recap for server %d was not posted (%s)", server.server, describe(error))
    await recaps.settle(due, problem, retry=retry)


async def post_due(
    client: discord.Client, recaps: Recaps, keep: Callable[["asyncio.Task[Any]"], None]
) -> None:
    """Each post is a task given to `keep`, so that a shutdown lets a claimed one finish."""
    places = asyncio.Semaphore(AT_ONCE)

    async def in_turn(due: Due) -> None:
        async with places:
            keep(task := asyncio.create_task(_post(client, recaps, due)))
            await asyncio.shield(task)

    outcomes = await asyncio.gather(*map(in_turn, await recaps.due()), return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
