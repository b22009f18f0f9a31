"""Keeping secret deals ready. A telling one is about 1 in 450, and a fair one takes seconds."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.engine.deals import LAST_DEAL, Deal
from bot.engine.fairness import is_fair
from bot.engine.grading import best_score
from bot.engine.telling import first_telling
from bot.game.model import DealKind, SecretDeal
from bot.platform import admission
from bot.platform.database import lock_ids
from bot.platform.database.sql import Database, Sql, Transaction
from bot.platform.database.tables import StoredTable, as_record
from bot.platform.locks import KeyedLocks
from bot.platform.worker import Args, T, WorkerProcess

POOLED_DEALS = StoredTable(
    name="pooled_deals",
    key=("deal",),
    other_columns=("mode", "difficulty", "fair", "best"),
    player_columns=(),
)


async def add(db: Sql, kind: DealKind, found: SecretDeal) -> None:
    await POOLED_DEALS.insert_if_new(db, **vars(found), **vars(kind))


async def counts(db: Sql) -> Counter[DealKind]:
    return Counter(as_record(DealKind, row) for row in await db.read(POOLED_DEALS.select_sql))


async def after_restore(db: Sql) -> None:
    """A backup's deals may have been read, or played since it was taken."""
    await db.write(f"DELETE FROM {POOLED_DEALS.name}")


REFILLING = "find deals"  # the dispatcher's task
# Shuffles are searched a few at a time, so that hints get their turn in between.
_CANDIDATES = 50
# While a player waits, this many batches run with no pause in which background work could start.
_AWAITED_BATCHES = 20


@dataclass
class DealPool:
    """A few stored deals of each kind that a feature has put in `sizes`."""

    _db: Database
    _worker: WorkerProcess
    _searching: KeyedLocks = field(default_factory=KeyedLocks)  # so that each kind gets its turn
    sizes: dict[DealKind, int] = field(default_factory=dict)

    async def take(self, tx: Transaction, kind: DealKind) -> SecretDeal | None:
        """Remove a deal from the pool and return it, if there is one of this kind."""
        tx.wake(REFILLING)
        await tx.lock(lock_ids.DEAL_POOL)
        sql = """DELETE FROM pooled_deals WHERE deal = (
            SELECT MIN(deal) FROM pooled_deals WHERE mode = $1 AND difficulty = $2 AND fair = $3
        ) RETURNING deal, best"""
        rows = await tx.write(sql, kind.mode, kind.difficulty, kind.fair)
        return SecretDeal(**rows[0]) if rows else None

    async def _search(self, kind: DealKind, *, is_awaited: bool) -> None:
        """Look through some shuffles, and store a deal if they have one."""

        async def run(job: Callable[[*Args], T], *args: *Args) -> T:
            if is_awaited:
                return await self._worker.run(None, job, *args)
            return await self._worker.run_when_idle(job, *args)

        for _ in range(_AWAITED_BATCHES if is_awaited else 1):
            numbers = [1 + secrets.randbelow(LAST_DEAL) for _ in range(_CANDIDATES)]
            if number := await run(first_telling, numbers, kind.mode, kind.difficulty):
                break
        else:
            return
        if not kind.fair or await run(is_fair, Deal.numbered(number), kind.mode, kind.difficulty):
            best = await run(partial(best_score, number, wrap=False))
            await add(self._db, kind, SecretDeal(deal=number, best=best))

    async def wait_for(self, kind: DealKind) -> None:
        """Search until there is a deal of this kind. Nobody is kept waiting for a fair one."""
        admission.release_slot()
        async with self._searching[kind]:
            while not (await counts(self._db))[kind]:
                await self._search(kind, is_awaited=not kind.fair)

    async def refill(self) -> None:
        """Search until the pool is full. The emptiest kind goes first, and of those a quick one."""
        while True:
            have = await counts(self._db)
            short = [kind for kind, size in self.sizes.items() if have[kind] < size]
            if not short:
                return
            emptiest = min(short, key=lambda kind: (have[kind], kind.fair))
            await self._search(emptiest, is_awaited=False)
