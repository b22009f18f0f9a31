"""Numbered migrations, each applied in one transaction. A released one is never edited."""

import asyncio
import logging
from collections.abc import Sequence
from importlib.resources import files
from itertools import count

from bot.errors import SetupError
from bot.platform.database import lock_ids
from bot.platform.database.sql import Database, Transaction

log = logging.getLogger(__name__)

PROGRESS_SECONDS = 5
VERSIONS = "schema_migrations"


def migrations() -> list[str]:
    """The text of every migration, in order."""
    scripts = (files(__package__) / "migrations").iterdir()
    ordered = sorted((s for s in scripts if s.name.endswith(".sql")), key=lambda s: s.name)
    return [script.read_text("utf-8") for script in ordered]


async def version(db: Transaction) -> int:
    """The database's format, which is the number of migrations applied to it."""
    if VERSIONS not in await db.tables():
        return 0
    ((latest,),) = await db.read(f"SELECT COALESCE(MAX(version), 0) FROM {VERSIONS}")
    return int(latest)


async def readable_version(db: Database, scripts: Sequence[str]) -> int:
    """The database's format. Raises, having written nothing, if it is newer or not ours."""
    async with db.snapshot() as snapshot:
        found = await version(snapshot)
        tables = await snapshot.tables()
    if found > len(scripts):
        raise SetupError(
            f"The database {db.name} is from a newer version of escalator-bot (format {found}; "
            f"this one reads up to {len(scripts)}). It was left untouched. Upgrade the bot."
        )
    if tables and VERSIONS not in tables:
        raise SetupError(
            f"The database {db.name} holds another program's data. It was left untouched. "
            "Give Escalator an empty database of its own."
        )
    return found


async def may_create_tables(db: Database) -> bool:
    """Whether the PostgreSQL user may create tables, which connecting does not prove."""
    ((may,),) = await db.read("SELECT has_schema_privilege(current_schema, 'CREATE')")
    return bool(may)


async def _log_progress(step: int, steps: int) -> None:
    for seconds in count(0, PROGRESS_SECONDS):
        so_far = f", {seconds} s so far" if seconds else ""
        log.info(
            "Upgrading the database: step %d of %d%s. It is safe to stop.", step, steps, so_far
        )
        await asyncio.sleep(PROGRESS_SECONDS)


async def _apply(db: Database, number: int, script: str) -> None:
    async with db.transaction(lock_ids.MIGRATION, long_running=True) as tx:
        if await version(tx) < number:  # another process may have applied it already
            await tx.write(f"CREATE TABLE IF NOT EXISTS {VERSIONS} (version INTEGER PRIMARY KEY)")
            await tx.run_script(script)
            await tx.write(f"INSERT INTO {VERSIONS} (version) VALUES ($1)", number)


async def migrate(db: Database, scripts: Sequence[str]) -> None:
    """Apply the missing migrations. If interrupted, the next start goes on where it stopped."""
    found = await readable_version(db, scripts)
    for step, script in enumerate(scripts[found:], 1):
        reporting = (
            asyncio.create_task(_log_progress(step, len(scripts) - found)) if found else None
        )
        try:
            await _apply(db, found + step, script)
        finally:
            if reporting:
                reporting.cancel()
