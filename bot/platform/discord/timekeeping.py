"""Setting the bot's clock by what Discord sends."""

from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import lru_cache
from types import SimpleNamespace

import aiohttp
import discord

from bot.platform.clock import Clock, DiscordClock
from bot.platform.discord.error_handler import DISCORD_ERRORS


def follow_interaction(clock: Clock, interaction: discord.Interaction) -> None:
    if isinstance(clock, DiscordClock):
        clock.follow_event(((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000)


async def ask_if_in_doubt(clock: Clock, client: discord.Client) -> None:
    """After a Date has leapt, keep the answers coming. A quiet bot makes few requests."""
    if isinstance(clock, DiscordClock) and clock.needs_answers:
        with suppress(*DISCORD_ERRORS):  # even a refusal has a Date
            await client.http.request(discord.http.Route("GET", "/gateway"))


@lru_cache(maxsize=2)  # a second's answers all have one date, and reading it is slow
def _unix_time(date: str) -> float:
    return parsedate_to_datetime(date).timestamp()


def following_answers(clock: Clock) -> aiohttp.TraceConfig:
    """For a session, whose answers then set the clock. A simulated clock is left as it is."""
    trace = aiohttp.TraceConfig()
    if not isinstance(clock, DiscordClock):
        return trace

    async def asked(_: object, request: SimpleNamespace, __: object) -> None:
        request.asked_at = clock.elapsed()

    async def answered(
        _: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        if end.response.status == 101:  # the gateway may be behind another proxy than the API
            return
        with suppress(ValueError):
            clock.follow_answer(_unix_time(end.response.headers.get("Date", "")), request.asked_at)

    trace.on_request_start.append(asked)
    trace.on_request_end.append(answered)
    return trace
