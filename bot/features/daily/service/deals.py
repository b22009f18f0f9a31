"""Choosing each date's deal."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from cachetools import LRUCache

from bot.config.model import DayRules
from bot.engine.grading import best_score
from bot.engine.rules import Mode
from bot.engine.telling import first_telling
from bot.features.daily import store
from bot.features.daily.model import Daily, UndatedDeal
from bot.features.daily.service.deal_pool import FairDealPool, random_numbers
from bot.game import days
from bot.game.days import Day
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.worker import NO_PLAYER, WorkerProcess

_POOL_LOCK = -3  # negative, so that it is never a player's lock


class DailyDeals:
    """Gives each date a deal from the pool, and stores it for good."""

    def __init__(
        self,
        *,
        db: Database,
        worker: WorkerProcess,
        clock: Clock,
        week: Sequence[DayRules],
        pool: FairDealPool,
    ) -> None:
        self._db = db
        self._worker = worker
        self._clock = clock
        self._week = week
        self._pool = pool
        self._dealing = asyncio.Lock()
        self._known: LRUCache[Day, Daily] = LRUCache(8)  # a stored deal never changes

    def _rules_of(self, day: Day) -> DayRules:
        return self._week[days.date_of(day).weekday()]

    async def mode_of(self, day: Day) -> Mode:
        """Whether a date is face up or face down. It deals nothing."""
        return (await store.load(self._db, day) or self._rules_of(day)).mode

    async def of(self, day: Day) -> Daily:
        """A date's deal. If it has none and the pool is empty, it gets one that is only telling."""
        if day not in self._known:
            self._known[day] = await self._load_or_deal(day)
        return self._known[day]

    async def _load_or_deal(self, day: Day) -> Daily:
        while (daily := await store.load(self._db, day)) is None:
            async with self._dealing:
                if not await self._deal_from_pool(day):
                    # Another process may store its deal first, so we read back what stands.
                    found = await self._search_telling(self._rules_of(day))
                    await store.add(self._db, self._daily(day, found))
        return daily

    def _daily(self, day: Day, found: UndatedDeal) -> Daily:
        rules = self._rules_of(day)
        return Daily(
            day=day, deal=found.deal, best=found.best, mode=rules.mode, difficulty=rules.difficulty
        )

    async def _deal_from_pool(self, day: Day) -> bool:
        """False if the date still has no deal."""
        async with self._db.transaction(_POOL_LOCK) as tx:
            if await store.load(tx, day):
                return True
            if found := await store.take_pooled(tx, self._rules_of(day)):
                await store.add(tx, self._daily(day, found))
            return found is not None

    async def _search_telling(self, rules: DayRules) -> UndatedDeal:
        number = None
        while number is None:
            number = await self._worker.run(
                NO_PLAYER, first_telling, random_numbers(), rules.mode, rules.difficulty
            )
        best = await self._worker.run(NO_PLAYER, partial(best_score, number, wrap=False))
        return UndatedDeal(deal=number, best=best)

    async def deal_ahead(self) -> None:
        """Deal every date some hours before it starts anywhere, and then refill the pool."""
        now = self._clock()
        today = days.today(now, "UTC")
        coming = {*days.open_days(now), *days.open_days(now + timedelta(hours=6))}
        for day in sorted(coming, key=lambda day: (day != today, day)):
            if await store.load(self._db, day) is None:
                await self._pool.wait_for(self._rules_of(day))
            await self.of(day)
        await self._pool.refill()
