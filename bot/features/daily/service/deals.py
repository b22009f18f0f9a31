"""Choosing each date's deal."""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import timedelta

from cachetools import LRUCache

from bot.config.model import Config
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.daily import store
from bot.features.daily.model import Daily
from bot.game import days
from bot.game.deal_pool import DealPool
from bot.game.model import DealKind
from bot.platform.clock import Clock
from bot.platform.database import lock_ids
from bot.platform.database.sql import Database

POOL_SIZE = 2  # for each kind of day
DEALT_AHEAD = timedelta(hours=6)


@dataclass
class DailyDeals:
    """Gives each date a deal from the pool, and stores it for good."""

    _db: Database
    _clock: Clock
    _config: Config
    _pool: DealPool
    _dealing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def __post_init__(self) -> None:
        self._week = [
            DealKind(**vars(rules), fair=rules.difficulty is not Difficulty.SHUFFLE)
            for rules in self._config.daily_week()
        ]
        self._pool.sizes |= dict.fromkeys(self._week, POOL_SIZE)
        self._known: LRUCache[days.Day, Daily] = LRUCache(8)  # a stored deal never changes

    def _kind_of(self, day: days.Day) -> DealKind:
        return self._week[days.date_of(day).weekday()]

    async def mode_of(self, day: days.Day) -> Mode:
        """Whether a date is face up or face down. It deals nothing."""
        return (await store.load(self._db, day) or self._kind_of(day)).mode

    async def of(self, day: days.Day) -> Daily:
        """A date's deal. If it has none and the pool is empty, it gets one that is only telling."""
        if day not in self._known:
            self._known[day] = await self._load_or_deal(day)
        return self._known[day]

    async def _load_or_deal(self, day: days.Day) -> Daily:
        fair = self._kind_of(day)
        telling = replace(fair, fair=False)
        while (daily := await store.load(self._db, day)) is None:
            async with self._dealing:
                if not await self._deal(day, fair) and not await self._deal(day, telling):
                    await self._pool.wait_for(telling)
        return daily

    async def _deal(self, day: days.Day, kind: DealKind) -> bool:
        """False if the date still has no deal."""
        async with self._db.transaction(lock_ids.DEAL_POOL) as tx:
            if await store.load(tx, day):
                return True
            if found := await self._pool.take(tx, kind):
                daily = Daily(day=day, mode=kind.mode, difficulty=kind.difficulty, **vars(found))
                await store.add(tx, daily)
            return found is not None

    async def deal_ahead(self) -> None:
        """Deal every date some hours before it starts anywhere."""
        now = self._clock()
        today = days.today(now, "UTC")
        coming = {*days.open_days(now), *days.open_days(now + DEALT_AHEAD)}
        for day in sorted(coming, key=lambda day: (day != today, day)):
            kind = self._kind_of(day)
            if self._pool.sizes.get(kind) and await store.load(self._db, day) is None:
                await self._pool.wait_for(kind)
            await self.of(day)
