"""Choosing each date's deal."""

import asyncio
import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import TypeAlias

from cachetools import LRUCache

from bot.engine.deals import LAST_DEAL
from bot.engine.grading import Difficulty, best_score
from bot.engine.rules import Mode
from bot.engine.telling import first_telling
from bot.features.daily import store
from bot.features.daily.model import Daily
from bot.game import days
from bot.game.days import Day
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.helper import Helper

Week: TypeAlias = Sequence[tuple[Difficulty, Mode]]  # from Monday

# Searched a few at a time, so that hints get their turn in between.
_CANDIDATES = 50
_NO_PLAYER = 0


class DailyDeals:
    def __init__(self, db: Database, helper: Helper, clock: Clock, week: Week) -> None:
        self._db, self._helper, self._clock, self._week = db, helper, clock, week
        self._dealing = asyncio.Lock()
        self._known: LRUCache[Day, Daily] = LRUCache(8)  # a stored deal never changes

    async def of(self, day: Day) -> Daily:
        if day not in self._known:
            self._known[day] = await self._load_or_deal(day)
        return self._known[day]

    async def _load_or_deal(self, day: Day) -> Daily:
        while (daily := await store.load(self._db, day)) is None:
            async with self._dealing:
                if await store.load(self._db, day) is None:
                    # Another process may store its deal first, so we read back what stands.
                    await store.add(self._db, await self._draw(day))
        return daily

    async def deal_ahead(self) -> None:
        """Have every deal ready hours before its date starts anywhere: few shuffles will do."""
        now = self._clock()
        for day in sorted({*days.open_days(now), *days.open_days(now + timedelta(hours=6))}):
            await self.of(day)

    async def _draw(self, day: Day) -> Daily:
        difficulty, mode = self._week[days.date_of(day).weekday()]
        number = None
        while number is None:
            numbers = [1 + secrets.randbelow(LAST_DEAL) for _ in range(_CANDIDATES)]
            number = await self._helper.queued(_NO_PLAYER, first_telling, numbers, mode, difficulty)
        best = await self._helper.queued(_NO_PLAYER, best_score, number, False)
        return Daily(day, number, mode, difficulty, best)
