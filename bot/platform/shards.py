"""What each shard's process last reported, so that another program can say how the bot is."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import RecordTable

REPORT_SECONDS = 20
SILENT_SECONDS = 3 * REPORT_SECONDS


@dataclass(frozen=True, kw_only=True)
class ShardReport:
    """One shard, as its process saw it at `seen_at`."""

    shard: int
    shard_count: int
    seen_at: int
    connected: bool
    servers: int

    def is_up(self, now: int) -> bool:
        return self.connected and now - self.seen_at < SILENT_SECONDS


SHARDS = RecordTable(name="shards", key=("shard",), record=ShardReport, player_columns=())


async def report(db: Database, reports: Sequence[ShardReport]) -> None:
    """Store these, and forget any from when the bot had another number of shards."""
    async with db.transaction() as tx:
        for each in reports:
            await tx.write("DELETE FROM shards WHERE shard_count <> $1", each.shard_count)
            await SHARDS.upsert(tx, **vars(each))


async def mark_disconnected(db: Sql, shards: Sequence[int] | None) -> None:
    """None stands for every shard."""
    if shards is None:
        await db.write("UPDATE shards SET connected = 0")
    for shard in shards or ():
        await SHARDS.update(db, {"shard": shard}, connected=False)


async def reports(db: Sql) -> list[ShardReport]:
    return await SHARDS.select(db)
