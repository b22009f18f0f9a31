"""Whole-database copies: from one database to another, and to a backup file."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Sequence
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupError
from bot.store import schema
from bot.store.connect import open_database
from bot.store.database import Database, Row, Sql, marks
from bot.store.sqlite import Sqlite

# Each table's primary key, which is always its leading columns. A test holds this to the schema.
KEYS = {
    "games": ("id",),
    "players": ("player",),
    "dailies": ("day",),
    "tries": ("day", "player"),
    "spent_tries": ("day", "digest"),
    "totals": ("span", "first_day", "player"),
    "shares": ("player", "day", "place"),
    "servers": ("server",),
    "members": ("server", "player"),
    "hidden": ("server", "player"),
    "excused_days": ("server", "day"),
    "uptime": ("first_seen",),
    "challenges": ("id",),
    "challenge_scores": ("challenge", "player"),
    "facts": ("name",),
}
BATCH = 500
PARTIAL = ".escalator-partial-"  # the folder in which a backup is put together


async def batches(db: Sql, table: str) -> AsyncIterator[Sequence[Row]]:
    width, key = len(KEYS[table]), ", ".join(KEYS[table])
    select, order = f"SELECT * FROM {table}", f"ORDER BY {key} LIMIT {BATCH}"
    rows = await db.read(f"{select} {order}")
    while rows:
        yield rows
        last = rows[-1][:width]
        rows = await db.read(f"{select} WHERE ({key}) > ({marks(width)}) {order}", *last)


def _checksum(rows: Sequence[Row]) -> int:
    """A sum, because the two databases order text differently."""
    digests = (blake2b(repr(tuple(row)).encode(), digest_size=16).digest() for row in rows)
    return sum(map(int.from_bytes, digests))


async def copy(
    source: Database, target: Database, progress: Callable[[int, int], None] = lambda *_: None
) -> int:
    """All or nothing, and read back before it is committed. Returns the number of rows.

    `progress` hears the steps done and the steps in all.
    """
    async with (
        source.snapshot() as old,
        target.transaction(schema.MIGRATION_LOCK, patient=True) as new,
    ):
        if await schema.version(old) != await schema.version(new):
            raise SetupError(f"Run this version of the bot on {source.name} once, then copy it.")
        total = done = 0
        for table in KEYS:
            if await new.read(f"SELECT 1 FROM {table} LIMIT 1"):
                raise SetupError(
                    f"{target.name} already holds data (in {table}), so nothing was copied. "
                    "Copy into an empty database."
                )
            total += (await old.read(f"SELECT COUNT(*) FROM {table}"))[0][0]
        for table in KEYS:
            balance = 0
            async for rows in batches(old, table):
                values = [tuple(row) for row in rows]
                await new.write_many(f"INSERT INTO {table} VALUES ({marks(len(rows[0]))})", values)
                balance += _checksum(rows)
                progress(done := done + len(rows), 2 * total)
            if not isinstance(target, Sqlite):
                # Until it has statistics, PostgreSQL plans for an empty table.
                await new.write(f"ANALYZE {table}")
            async for rows in batches(new, table):
                balance -= _checksum(rows)
                progress(done := done + len(rows), 2 * total)
            if balance:
                raise SetupError(f"The copy of {table} differs from its source. Nothing was kept.")
    return total


async def back_up(db: Database, target: Path) -> None:
    """Write a SQLite file, from either database. It appears whole or not at all."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=PARTIAL, dir=target.parent) as folder:
            partial = Path(folder) / target.name
            partial.touch(0o600)
            if isinstance(db, Sqlite):
                await asyncio.to_thread(db.copy_to, partial)
            else:
                async with open_database(str(partial)) as file:
                    await copy(db, file)
            await asyncio.to_thread(_publish, partial, target)
    except OSError as error:
        raise SetupError(f"Cannot write the backup {target}: {error.strerror}.") from None


def _publish(partial: Path, target: Path) -> None:
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(target)
