"""Waiting for Discord to be reachable, for a bot that is started before the network is up."""

import asyncio
import logging

import aiohttp
import discord

from bot.platform.discord.error_handler import describe

log = logging.getLogger(__name__)

ATTEMPT_SECONDS = 15
LONGEST_PAUSE_SECONDS = 15


async def _why_unreachable() -> str | None:
    """Ask for a page that needs no token, so that no login is spent."""
    timeout = aiohttp.ClientTimeout(ATTEMPT_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout) as session,
            session.get(f"{discord.http.Route.BASE}/gateway") as response,
        ):
            return f"HTTP {response.status}" if response.status >= 500 else None
    except aiohttp.ClientConnectorCertificateError:
        raise  # waiting will not mend that
    except (aiohttp.ClientError, OSError) as error:
        return describe(error)


async def wait_for_discord() -> None:
    """Return once Discord answers. Like a running bot that loses the network, it never gives up."""
    pause = 1
    while why := await _why_unreachable():
        log.warning("Cannot reach Discord (%s). Waiting for the network.", why)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
