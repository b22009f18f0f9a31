"""Keeping secret, telling deals ready: only about one shuffle in 450 will do."""

import asyncio
import secrets
from collections.abc import Sequence
from itertools import product

from bot.engine.deals import LAST_DEAL
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.race import store
from bot.features.race.model import Shelf
from bot.features.race.service.search import search
from bot.platform import rush
from bot.platform.database.sql import Database
from bot.platform.helper import Helper

# Few at a time, so that hints get their turn in between.
_CANDIDATES = 100
_NO_PLAYER = 0


class Stock:
    def __init__(self, db: Database, helper: Helper) -> None:
        self._db, self._helper, self._searching = db, helper, asyncio.Lock()
        self.wanted = {Shelf(*rules): 1 for rules in product(Mode, Difficulty)} | {Shelf(): 4}
        self.wanted_once_used = 12

    def used(self, shelf: Shelf) -> None:
        self.wanted[shelf] = self.wanted_once_used

    async def _search(self, shelves: Sequence[Shelf]) -> None:
        numbers = [1 + secrets.randbelow(LAST_DEAL) for _ in range(_CANDIDATES)]
        for found in await self._helper.queued(_NO_PLAYER, search, numbers, shelves):
            await self._db.write(store.DEALS.insert, *found)

    async def refill(self) -> None:
        while True:
            have = await store.stocked(self._db)
            short = [shelf for shelf, size in self.wanted.items() if have.get(shelf, 0) < size]
            if not short:
                return
            await self._search(sorted(short, key=lambda shelf: have.get(shelf, 0)))

    async def wait_for(self, shelf: Shelf) -> None:
        """For when a rush of races has emptied it."""
        rush.step_aside()
        async with self._searching:
            while shelf not in await store.stocked(self._db):
                await self._search([shelf])
