"""Waiting at start: for the network to come up, and for a rate limit or a ban to end."""

import asyncio
import logging

import aiohttp
import discord

from bot.platform.clock import Clock
from bot.platform.discord.error_codes import retry_after
from bot.platform.discord.error_handler import describe
from bot.platform.discord.timekeeping import following_answers

log = logging.getLogger(__name__)

ATTEMPT_SECONDS = 15
LONGEST_PAUSE_SECONDS = 15
FIRST_BAN_PAUSE_SECONDS = 5
LONGEST_BAN_PAUSE_SECONDS = 900
# OpenSSL's codes for "not yet valid" and "expired", as when this machine's date is wrong.
_OUT_OF_DATE = (9, 10)


async def _why_unreachable(clock: Clock) -> str | None:
    """Ask for a page that needs no token, so that no login is spent."""
    timeout = aiohttp.ClientTimeout(ATTEMPT_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(
                timeout=timeout, trace_configs=[following_answers(clock)]
            ) as session,
            session.get(f"{discord.http.Route.BASE}/gateway") as response,
        ):
            if response.status == 429:
                raise discord.HTTPException(response, "")
            return f"HTTP {response.status}" if response.status >= 500 else None
    except aiohttp.ClientConnectorCertificateError as error:
        if getattr(error.certificate_error, "verify_code", None) in _OUT_OF_DATE:
            return f"{describe(error)}; is this machine's date right?"
        raise  # waiting will not mend that
    except (aiohttp.ClientError, OSError) as error:
        return describe(error)


async def wait_for_discord(clock: Clock) -> None:
    """Return once Discord has answered, and so has set the clock.

    Like a running bot that loses the network, it never gives up.
    """
    pause = 1
    while why := await _why_unreachable(clock):
        log.warning("Cannot reach Discord (%s). Waiting for the network.", why)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


async def wait_out(refusal: discord.HTTPException, earlier_refusals: int) -> None:
    """Sleep through a 429. Exiting would have a supervisor ask again, which prolongs a ban."""
    doubled = min(FIRST_BAN_PAUSE_SECONDS * 2**earlier_refusals, LONGEST_BAN_PAUSE_SECONDS)
    seconds = retry_after(refusal) or doubled
    log.warning(
        "Discord is rate limiting this bot or its address (HTTP 429). Waiting %d s before trying "
        "again. A restart would only prolong that.",
        seconds,
    )
    await asyncio.sleep(seconds)
