"""Asking Discord whether a table's leader is still on the server."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from bot.errors import DatabaseUnavailable
from bot.features.standings.model import Leaderboard, ScoringWindow, Tab, Title
from bot.features.standings.service.champions import Champions
from bot.platform.clock import Clock, unix_seconds
from bot.platform.discord.delivery import fetch_member
from bot.platform.discord.error_handler import DISCORD_ERRORS

_SECONDS_TO_WAIT = 1
_SECONDS_KEPT = 300


class Titles:
    """Finds the champions to mark on last week's and last month's tables."""

    def __init__(self, client: discord.Client, champions: Champions, clock: Clock) -> None:
        self._client = client
        self._champions = champions
        self._asked: TTLCache[Hashable, asyncio.Task[Title | None]] = TTLCache(
            256, _SECONDS_KEPT, partial(unix_seconds, clock)
        )

    async def _ask(self, server: int, window: ScoringWindow) -> Title | None:
        with suppress(DatabaseUnavailable, *DISCORD_ERRORS):
            is_member = partial(fetch_member, self._client, server)
            return await self._champions.title(server, window, is_member)
        return None

    async def on(self, board: Leaderboard, server: int | None) -> Title | None:
        """None on any other page, and if Discord does not answer in time."""
        if (
            not (server and board.rows and board.window)
            or board.page
            or board.tab not in (Tab.LAST_WEEK, Tab.LAST_MONTH)
        ):
            return None
        key = (server, board.window, board.rows)  # so a change at the top is seen at once
        if key not in self._asked:
            self._asked[key] = asyncio.create_task(self._ask(server, board.window))
        asking = self._asked[key]
        # Unlike `asyncio.timeout`, this leaves the request running for the next viewer.
        await asyncio.wait([asking], timeout=_SECONDS_TO_WAIT)
        return asking.result() if asking.done() else None
