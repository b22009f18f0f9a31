"""The commands that copy a whole database: `backup`, `restore` and `copy-database`."""

import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich.console import Console
from rich.progress import Progress

from bot.cli.advice import LAUNCH
from bot.cli.assembly import build
from bot.config.model import Config
from bot.config.values import check_location
from bot.errors import DatabaseUnavailable, SetupError
from bot.platform import installation
from bot.platform.database import journal_file, schema, sqlite_files, transfer
from bot.platform.database import restore as restore_file
from bot.platform.database.backup_folder import history_of
from bot.platform.database.connect import is_postgres, open_database
from bot.platform.database.restore import Staged
from bot.platform.database.sql import Database
from bot.platform.journal import Entry, entries_in, entries_of
from bot.platform.worker import WorkerProcess


async def back_up(config: Config, target: Path | None) -> None:
    if hasattr(os, "nice"):
        os.nice(19)  # the running bot comes first
    async with open_database(config.database, migrate=False) as db:
        now = await installation.estimate_time(db)
        path = (target or Path(config.backup_dir or ".")).expanduser()
        if target is None or path.is_dir():
            path /= f"escalator-{now:%Y-%m-%d-%H%M%S}.db"
        if path.exists():
            raise SetupError(f"{path} already exists, and was left as it is. Name a new file.")
        await transfer.back_up(db, path, now)
    click.echo(f"Backed up to {path}")


def _journal_folders(config: Config, source: Path) -> set[Path]:
    return {config.backup_folder(), source.parent, source.parent / "backups"}


async def _replay(config: Config, db: Database, entries: list[Entry]) -> None:
    """Delete and hide again whoever was deleted or hidden after the copy was made."""
    now = await installation.estimate_time(db)
    with closing(WorkerProcess()) as worker:
        await build(config, db, worker, lambda: now).journal.replay(entries)


def _entries_since(config: Config, source: Path, staged: Staged) -> list[Entry]:
    """The journal that the folders hold, and that of the database which is about to go."""
    history = history_of(staged.path)
    assert history
    entries = entries_in(_journal_folders(config, source), history)
    if staged.present:
        with suppress(SetupError):  # it is often damaged, which is why it is being replaced
            sqlite_files.fold_wal(staged.present)
        rows = sqlite_files.read_finished(staged.present, journal_file.SELECT_ENTRIES)
        present = history_of(staged.present)
        since = 0 if present and history.is_copy_of(present) else 1000 * staged.as_of
        entries += [Entry(**row) for row in rows if row["at"] >= since]
    return entries


async def restore(config: Config, source: Path) -> None:
    source = source.expanduser()
    if is_postgres(config.database):
        raise SetupError(
            "restore works only on SQLite. For PostgreSQL, set `database` to an empty one and "
            f"run: {LAUNCH} copy-database {source}"
        )
    database = Path(config.database)
    try:
        with restore_file.staging(source, database) as staged:
            if entries := _entries_since(config, source, staged):
                async with open_database(str(staged.path)) as db:
                    await _replay(config, db, entries)
            now = datetime.fromtimestamp(max(time.time(), staged.as_of), UTC)
            replaced = restore_file.finish(staged, database, now)
    except (SetupError, DatabaseUnavailable) as error:
        raise SetupError(f"{error} Nothing was restored.") from None
    as_of = datetime.fromtimestamp(staged.as_of, UTC)
    click.echo(f"Restored {config.database} as it was on {as_of:%Y-%m-%d at %H:%M} UTC.")
    if replaced:
        days = restore_file.KEPT_DAYS
        click.echo(f"The database that was there is kept for {days} days as {replaced}")
    click.echo("Start the bot. The dates since then will break nobody's streak.")


def _location(name: str, value: str) -> str:
    try:
        return value if is_postgres(check_location(value)) else str(Path(value).expanduser())
    except ValueError as error:
        raise SetupError(f"{name}: {error}") from None


@asynccontextmanager
async def _up_to_date(config: Config, db: Database) -> AsyncIterator[Database]:
    """`db` itself, or a scratch copy that is upgraded and has had the journal's later entries."""
    if await db.is_in_use():
        raise SetupError(f"A bot is running on {db.name}, so a copy would miss moves. Stop it.")
    scripts = schema.migrations()
    version = await schema.readable_version(db, scripts)
    entries = []
    if version:
        folders = _journal_folders(config, Path(db.name))
        entries = entries_in(folders, await installation.history(db))
    if version == len(scripts) and set(entries) <= set(await entries_of(db)):
        yield db
        return
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder) / "upgraded.db"
        await transfer.back_up(db, scratch)
        async with open_database(str(scratch)) as copied:
            await _replay(config, copied, entries)
            yield copied


async def copy(config: Config, source: str, target: str) -> None:
    source = _location("SOURCE", source)
    target = _location("TARGET", target)
    if not is_postgres(target):
        raise SetupError(
            "TARGET must be a postgresql:// URL. Give one, or set `database` to one. "
            "For a copy in a file, use the backup command."
        )
    async with (
        open_database(source, migrate=False) as stored,
        open_database(target) as new,
        _up_to_date(config, stored) as old,
    ):
        with Progress(console=Console(stderr=True)) as progress:
            bar = progress.add_task("Copying and verifying")
            rows = await transfer.copy(
                old,
                new,
                lambda done, total: progress.update(bar, completed=done, total=total),
            )
    click.echo(
        f"Copied and verified {rows:,} rows. Set `database` to {new.name} and start the bot."
    )
