"""The commands that copy a whole database: `backup`, `restore` and `copy-database`."""

import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich.console import Console
from rich.progress import Progress

from bot.cli import moved_database
from bot.cli.advice import LAUNCH
from bot.cli.assembly import build
from bot.config.model import Config
from bot.config.values import check_location
from bot.errors import DatabaseUnavailable, SetupError
from bot.platform import installation
from bot.platform.database import journal_file, schema, sqlite_files, transfer
from bot.platform.database import restore as restore_file
from bot.platform.database.backups import history_of
from bot.platform.database.connect import is_postgres, open_database
from bot.platform.database.sql import Database
from bot.platform.installation import History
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


def _check_journal(folders: set[Path], copied: History, *, without_journal: bool) -> str | None:
    """Refuse a backup whose journal is missing. Or else return a warning, if one is due."""
    if any(journal_file.files_of(folder, copied) for folder in folders):
        return None
    if copied.taken_at and copied.journal_since and not without_journal:
        name = journal_file.path_of(Path(), copied.database_id)
        raise SetupError(
            f"The backup's journal, {name}, is missing. Without it, everyone who has deleted their "
            "data since the backup would come back. Copy it from the bot's backups folder to "
            "beside the backup. If it is lost, go on without it by adding --without-journal."
        )
    return (
        "No journal was found. Anyone who has deleted their data, been hidden or turned off a "
        "reminder since this copy was made is back as they were."
    )


@dataclass(frozen=True, kw_only=True)
class _PresentJournal:
    """The journal in the database that a restore is about to replace."""

    entries: list[Entry]
    is_whole: bool  # it could be read, and is the backup's own


def _journal_of_present(staged: restore_file.Staged) -> _PresentJournal:
    if not staged.present:
        return _PresentJournal(entries=[], is_whole=False)
    with suppress(SetupError):  # it is often damaged, which is why it is being replaced
        sqlite_files.fold_wal(staged.present)
    rows = sqlite_files.read_finished(staged.present, journal_file.SELECT_ENTRIES)
    counted = sqlite_files.read_finished(staged.present, "SELECT COUNT(*) FROM journal")
    present = history_of(staged.present)
    is_same = present is not None and staged.history.is_copy_of(present)
    return _PresentJournal(
        entries=[Entry(**row) for row in rows if is_same or row["at"] >= 1000 * staged.as_of],
        is_whole=is_same and [count for (count,) in counted] == [len(rows)],
    )


async def restore(config: Config, source: Path, *, without_journal: bool = False) -> None:
    source = source.expanduser()
    if is_postgres(config.database):
        raise SetupError(
            "restore works only on SQLite. For PostgreSQL, set `database` to an empty one and "
            f"run: {LAUNCH} copy-database {source}"
        )
    database = Path(config.database)
    try:
        with restore_file.staging(source, database) as staged:
            folders = _journal_folders(config, source)
            present = _journal_of_present(staged)
            entries = [*entries_in(folders, staged.history), *present.entries]
            warning = None
            if not present.is_whole:
                warning = _check_journal(folders, staged.history, without_journal=without_journal)
            if entries:
                async with open_database(str(staged.path)) as db:
                    await _replay(config, db, entries)
            now = datetime.fromtimestamp(max(time.time(), staged.as_of), UTC)
            replaced = restore_file.finish(staged, database, now)
            moved_database.note_beside(database).unlink(missing_ok=True)
    except (SetupError, DatabaseUnavailable) as error:
        raise SetupError(f"{error} Nothing was restored.") from None
    as_of = datetime.fromtimestamp(staged.as_of, UTC)
    click.echo(f"Restored {config.database} as it was on {as_of:%Y-%m-%d at %H:%M} UTC.")
    if replaced:
        days = restore_file.KEPT_DAYS
        click.echo(
            f"The database that was there is kept, for {days} days from the bot's next start, "
            f"as {replaced}"
        )
    if warning:
        click.echo(warning)
    click.echo("Start the bot. The dates since then will break nobody's streak.")


def _location(name: str, value: str) -> str:
    try:
        return value if is_postgres(check_location(value)) else str(Path(value).expanduser())
    except ValueError as error:
        raise SetupError(f"{name}: {error}") from None


@asynccontextmanager
async def _up_to_date(
    config: Config, db: Database, *, without_journal: bool
) -> AsyncIterator[Database]:
    """`db` itself, or a scratch copy that is upgraded and has had the journal's later entries."""
    if await db.is_in_use():
        raise SetupError(f"A bot is running on {db.name}, so a copy would miss moves. Stop it.")
    scripts = schema.migrations()
    version = await schema.readable_version(db, scripts)
    entries = []
    if version:
        folders = _journal_folders(config, Path(db.name))
        history = await installation.history(db)
        entries = entries_in(folders, history)
        if history.taken_at and (
            warning := _check_journal(folders, history, without_journal=without_journal)
        ):
            click.echo(warning)
    if version == len(scripts) and set(entries) <= set(await entries_of(db)):
        yield db
        return
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder) / "upgraded.db"
        await transfer.back_up(db, scratch)
        async with open_database(str(scratch)) as copied:
            await _replay(config, copied, entries)
            yield copied


async def copy(config: Config, source: str, target: str, *, without_journal: bool = False) -> None:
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
        _up_to_date(config, stored, without_journal=without_journal) as old,
    ):
        with Progress(console=Console(stderr=True)) as progress:
            bar = progress.add_task("Copying and verifying")
            rows = await transfer.copy(
                old,
                new,
                lambda done, total: progress.update(bar, completed=done, total=total),
            )
        await moved_database.note_copy(stored, new)
    click.echo(
        f"Copied and verified {rows:,} rows. Set `database` to {new.name} and start the bot."
    )
