"""Choosing each date's deal."""

import asyncio
import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import TypeAlias

from bot.engine.deals import LAST_DEAL
from bot.engine.grading import Difficulty, best_score, first_graded
from bot.engine.rules import Mode
from bot.service import calendar
from bot.service.calendar import Day
from bot.service.table import Table
from bot.store import dailies
from bot.store.dailies import Daily

Week: TypeAlias = Sequence[tuple[Difficulty, Mode]]  # from Monday

# Searched a few at a time, so that hints get their turn in between.
_CANDIDATES = 50
_NO_PLAYER = 0


class DailyDeals:
    def __init__(self, table: Table, week: Week) -> None:
        self._table, self._week = table, week
        self._dealing = asyncio.Lock()

    async def of(self, day: Day) -> Daily:
        db = self._table.db
        while (daily := await dailies.load(db, day)) is None:
            async with self._dealing:
                if await dailies.load(db, day) is None:
                    # Another process may store its deal first, so we read back what stands.
                    await dailies.add(db, await self._draw(day))
        return daily

    async def deal_ahead(self) -> None:
        """Have every deal ready before its date starts anywhere."""
        now = self._table.clock()
        for day in sorted(
            {*calendar.open_days(now), *calendar.open_days(now + timedelta(hours=1))}
        ):
            await self.of(day)

    async def _draw(self, day: Day) -> Daily:
        difficulty, mode = self._week[calendar.date_of(day).weekday()]
        worker, number = self._table.worker, None
        while number is None:
            numbers = [1 + secrets.randbelow(LAST_DEAL) for _ in range(_CANDIDATES)]
            number = await worker.queued(_NO_PLAYER, first_graded, numbers, mode, difficulty)
        best = await worker.queued(_NO_PLAYER, best_score, number, False)
        return Daily(day, number, mode, difficulty, best)
