"""Secret deals that are ready to be a daily or a race."""

from collections import Counter

from bot.game.model import DealKind, SecretDeal
from bot.platform.database import lock_ids
from bot.platform.database.sql import Sql, Transaction
from bot.platform.database.tables import StoredTable, as_record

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


async def take(tx: Transaction, kind: DealKind) -> SecretDeal | None:
    await tx.lock(lock_ids.DEAL_POOL)
    rows = await tx.write(
        """DELETE FROM pooled_deals WHERE deal = (
            SELECT MIN(deal) FROM pooled_deals WHERE mode = $1 AND difficulty = $2 AND fair = $3
        ) RETURNING deal, best""",
        kind.mode,
        kind.difficulty,
        kind.fair,
    )
    return SecretDeal(**rows[0]) if rows else None


async def after_restore(db: Sql) -> None:
    """A backup's deals may have been read, or played since it was taken."""
    await db.write(f"DELETE FROM {POOLED_DEALS.name}")
