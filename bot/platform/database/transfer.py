"""Whole-database copies: from one database to another, and to a backup file."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from datetime import datetime
from hashlib import blake2b
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupError
from bot.platform.database import lock_ids, schema, sqlite_files
from bot.platform.database.connect import open_database
from bot.platform.database.sql import Database, Row, Sql, Transaction, placeholders
from bot.platform.database.sqlite import Sqlite
from bot.platform.database.tables import StoredTable
from bot.platform.installation import MARK_AS_BACKUP

BATCH = 500
PARTIAL = ".escalator-partial-"  # the folder in which a backup is put together


async def batches(db: Sql, table: StoredTable) -> AsyncIterator[Sequence[Row]]:
    """Every row of a table, a few hundred at a time, in the order of its key."""
    key = ", ".join(table.key)
    order = f"ORDER BY {key} LIMIT {BATCH}"
    after_last = f"WHERE ({key}) > ({placeholders(len(table.key))})"
    rows = await db.read(f"{table.select_sql} {order}")
    while rows:
        yield rows
        last_key = [rows[-1][column] for column in table.key]
        rows = await db.read(f"{table.select_sql} {after_last} {order}", *last_key)


def _checksum(rows: Sequence[Row]) -> int:
    """A checksum that ignores the rows' order, because the two databases sort text differently."""
    digests = (blake2b(repr(tuple(row)).encode(), digest_size=16).digest() for row in rows)
    return sum(map(int.from_bytes, digests))


async def _as_stored(db: Transaction) -> list[StoredTable]:
    """The tables as this database has them. An older format has others than the code declares."""
    stored = []
    for name in sorted(await db.tables() - {schema.VERSIONS}):
        columns = await db.columns(name)
        key = await db.primary_key(name)
        stored.append(
            StoredTable(
                name=name,
                key=key,
                other_columns=tuple(columns - set(key)),
                player_columns=tuple(columns & {"player"}),
            )
        )
    return stored


async def copy(
    source: Database,
    target: Database,
    progress: Callable[[int, int], None] = lambda *_: None,
) -> int:
    """Copy every row into an empty database, verify it, and return the number of rows.

    It is all or nothing. `progress` is called with the steps done and the steps in all.
    """
    async with (
        source.snapshot() as old,
        target.transaction(lock_ids.MIGRATION, long_running=True) as new,
    ):
        if await schema.version(old) != await schema.version(new):
            raise SetupError(f"{source.name} was upgraded during the copy. Start it again.")
        ours = await new.tables()  # the source may share its schema with a host's own
        tables = [table for table in await _as_stored(old) if table.name in ours]
        total = done = 0
        for table in tables:
            if await new.read(f"SELECT 1 FROM {table.name} LIMIT 1"):
                raise SetupError(
                    f"{target.name} already holds data (in {table.name}), so nothing was copied. "
                    "Copy into an empty database."
                )
            total += (await old.read(f"SELECT COUNT(*) FROM {table.name}"))[0][0]
        for table in tables:
            difference = 0
            async for rows in batches(old, table):
                await new.write_many(table.insert_sql, [tuple(row) for row in rows])
                difference += _checksum(rows)
                done += len(rows)
                progress(done, 2 * total)
            if not isinstance(target, Sqlite):
                # Until it has statistics, PostgreSQL plans for an empty table.
                await new.write(f"ANALYZE {table.name}")
            async for rows in batches(new, table):
                difference -= _checksum(rows)
                done += len(rows)
                progress(done, 2 * total)
            if difference:
                raise SetupError(
                    f"The copy of {table.name} differs from its source. Nothing was kept."
                )
    return total


async def back_up(db: Database, target: Path, taken: datetime | None = None) -> None:
    """Write a SQLite file in `db`'s own format. It appears whole and verified, or not at all.

    With `taken`, a bot that starts on it knows that it was restored, and what may have been lost.
    """
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # When the bot stops meanwhile, a thread may still be writing in the folder. That is no
        # failure, and a later backup removes what is left.
        with TemporaryDirectory(
            prefix=PARTIAL, dir=target.parent, ignore_cleanup_errors=True
        ) as folder:
            partial = Path(folder) / target.name
            partial.touch(0o600)
            if isinstance(db, Sqlite):
                await db.copy_to(partial)
            else:
                version = await schema.readable_version(db, schema.migrations())
                async with open_database(str(partial), up_to=version) as file:
                    await copy(db, file)
            await asyncio.to_thread(sqlite_files.check, partial, thorough=True)
            if taken:
                await asyncio.to_thread(
                    sqlite_files.write_without_wal, partial, MARK_AS_BACKUP, int(taken.timestamp())
                )
            await asyncio.to_thread(sqlite_files.publish, partial, target)
    except sqlite_files.Corrupt as error:
        raise sqlite_files.Corrupt(Path(db.name), error.verdict) from None
    except OSError as error:
        raise SetupError(f"Cannot write the backup {target}: {error.strerror}.") from None


def unused_name(wanted: Path) -> Path:
    """That path, or if it is taken the same with a number."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in chain([wanted], numbered) if not path.exists())
