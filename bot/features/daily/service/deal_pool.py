"""Keeping fair deals ready to become dailies. Finding one takes several seconds."""

import secrets
from collections.abc import Sequence
from functools import partial

from bot.config.model import DayRules
from bot.engine.deals import LAST_DEAL, Deal
from bot.engine.fairness import is_fair
from bot.engine.grading import Difficulty, best_score
from bot.engine.telling import first_telling
from bot.features.daily import store
from bot.features.daily.model import UndatedDeal
from bot.platform.database.sql import Database
from bot.platform.worker import WorkerProcess

POOL_SIZE = 2  # for each kind of day
# Shuffles are searched a few at a time, so that hints get their turn in between.
_CANDIDATES = 50


def random_numbers() -> list[int]:
    """One batch of deal numbers to search, which nobody can predict."""
    return [1 + secrets.randbelow(LAST_DEAL) for _ in range(_CANDIDATES)]


class FairDealPool:
    """A few stored deals, with no date, for each kind of day in the week."""

    def __init__(self, db: Database, worker: WorkerProcess, week: Sequence[DayRules]) -> None:
        self._db = db
        self._worker = worker
        self.kinds = [
            rules for rules in dict.fromkeys(week) if rules.difficulty is not Difficulty.SHUFFLE
        ]
        self.size = POOL_SIZE

    async def _search(self, rules: DayRules) -> None:
        """Look through one batch of shuffles, and store a fair deal if it has one."""
        run = self._worker.run_when_idle
        number = await run(first_telling, random_numbers(), rules.mode, rules.difficulty)
        if number and await run(is_fair, Deal.numbered(number), rules.mode, rules.difficulty):
            best = await run(partial(best_score, number, wrap=False))
            await store.add_pooled(self._db, rules, UndatedDeal(deal=number, best=best))

    async def _fill(self, rules: DayRules, size: int) -> None:
        while await store.count_pooled(self._db, rules) < size:
            await self._search(rules)

    async def wait_for(self, rules: DayRules) -> None:
        """Search until the pool has a deal for these rules, if it keeps any."""
        if rules in self.kinds:
            await self._fill(rules, min(self.size, 1))

    async def refill(self) -> None:
        """Search until the pool is full. Every kind gets one deal before any gets a second."""
        for size in range(1, self.size + 1):
            for rules in self.kinds:
                await self._fill(rules, size)
