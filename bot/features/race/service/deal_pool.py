"""Keeping secret deals ready for races. Only about one shuffle in 450 is fit for one."""

import secrets
from collections.abc import Sequence
from itertools import product

from bot.engine.deals import LAST_DEAL
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.race import store
from bot.features.race.model import RaceDeal, RaceRules
from bot.features.race.service.search import search
from bot.platform import admission
from bot.platform.database.sql import Database, Transaction
from bot.platform.locks import KeyedLocks
from bot.platform.worker import NO_PLAYER, WorkerProcess

# Shuffles are searched a few at a time, so that hints get their turn in between.
_CANDIDATES = 100


class DealPool:
    """A few stored deals for each mode and difficulty, and more for those that get raced."""

    def __init__(self, db: Database, worker: WorkerProcess) -> None:
        self._db = db
        self._worker = worker
        self._searching = KeyedLocks()  # by rules, so that each kind of race gets its turn
        self.sizes = {
            RaceRules(mode=mode, difficulty=difficulty): 1
            for mode, difficulty in product(Mode, Difficulty)
        }
        self.sizes[RaceRules()] = 4
        self.size_once_used = 12

    async def take(self, tx: Transaction, rules: RaceRules) -> RaceDeal | None:
        """Remove a deal from the pool and return it, if there is one for these rules."""
        deal = await store.take_deal(tx, rules)
        if deal:
            self.sizes[rules] = self.size_once_used
        return deal

    async def _search(self, wanted: Sequence[RaceRules]) -> None:
        numbers = [1 + secrets.randbelow(LAST_DEAL) for _ in range(_CANDIDATES)]
        for deal in await self._worker.run(NO_PLAYER, search, numbers, wanted):
            await store.add_deal(self._db, deal)

    async def refill(self) -> None:
        """Search until the pool has its full size for every set of rules, the emptiest first."""
        while True:
            have = await store.count_pooled(self._db)
            short = [rules for rules, size in self.sizes.items() if have[rules] < size]
            if not short:
                return
            await self._search(sorted(short, key=have.__getitem__))

    async def wait_for(self, rules: RaceRules) -> None:
        """Search until there is a deal for these rules, after many races have emptied the pool."""
        admission.release_slot()
        async with self._searching[rules]:
            while not (await store.count_pooled(self._db))[rules]:
                await self._search([rules])
