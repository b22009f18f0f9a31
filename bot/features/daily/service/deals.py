"""Choosing each date's deal."""

import asyncio
import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from cachetools import LRUCache

from bot.config.model import DayRules
from bot.engine.deals import LAST_DEAL
from bot.engine.grading import best_score
from bot.engine.telling import first_telling
from bot.features.daily import store
from bot.features.daily.model import Daily
from bot.game import days
from bot.game.days import Day
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.worker import NO_PLAYER, WorkerProcess

# Shuffles are searched a few at a time, so that hints get their turn in between.
_CANDIDATES = 50


class DailyDeals:
    """Finds each date's deal by searching random shuffles, and stores it for good."""

    def __init__(
        self, db: Database, worker: WorkerProcess, clock: Clock, week: Sequence[DayRules]
    ) -> None:
        self._db = db
        self._worker = worker
        self._clock = clock
        self._week = week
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
                    await store.add(self._db, await self._search(day))
        return daily

    async def deal_ahead(self) -> None:
        """Deal every date some hours before it starts anywhere, since a search takes a while."""
        now = self._clock()
        for day in sorted({*days.open_days(now), *days.open_days(now + timedelta(hours=6))}):
            await self.of(day)

    async def _search(self, day: Day) -> Daily:
        rules = self._week[days.date_of(day).weekday()]
        number = None
        while number is None:
            numbers = [1 + secrets.randbelow(LAST_DEAL) for _ in range(_CANDIDATES)]
            number = await self._worker.run(
                NO_PLAYER, first_telling, numbers, rules.mode, rules.difficulty
            )
        best = await self._worker.run(NO_PLAYER, partial(best_score, number, wrap=False))
        return Daily(day=day, deal=number, mode=rules.mode, difficulty=rules.difficulty, best=best)
