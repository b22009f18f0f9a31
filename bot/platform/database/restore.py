"""Putting a backup, or a plain copy, in the place of a SQLite database."""

import os
import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupError
from bot.platform.database import instance_lock, schema, sqlite_files, transfer
from bot.platform.database.backup_folder import history_of
from bot.platform.database.sqlite import Sqlite
from bot.platform.database.sqlite_files import Corrupt
from bot.platform.installation import MARK_AS_BACKUP


@dataclass(frozen=True, kw_only=True)
class Restored:
    """What a restore did."""

    as_of: int  # the moment, in Unix seconds, that the database has gone back to
    replaced: Path | None  # where the database that was there is kept


def _beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def _as_one_file(source: Path, folder: Path) -> Sqlite:
    """Make a checked copy in `folder` that includes the source's -wal. The source is not opened."""
    plain = folder / "plain.db"
    shutil.copyfile(source, plain)
    if _beside(source, "-wal").exists():
        shutil.copyfile(_beside(source, "-wal"), _beside(plain, "-wal"))
    whole = Sqlite(folder / "whole.db")
    whole.path.touch(0o600)
    try:
        sqlite_files.copy(plain, whole.path)
        sqlite_files.check(whole.path, thorough=True)
    except Corrupt as error:
        raise SetupError(f"{source} is damaged, or is not a database ({error.verdict}).") from None
    return whole


def _mark_as_backup(whole: Sqlite, source: Path) -> int:
    """Check the format, and record when the copy was made, so that streaks outlast the gap."""
    versions = sqlite_files.read_finished(
        whole.path, f"SELECT MAX(version) AS latest FROM {schema.VERSIONS}"
    )
    if versions and (versions[0]["latest"] or 0) > len(schema.migrations()):
        raise SetupError(f"{source} is from a newer version of escalator-bot. Upgrade the bot.")
    history = history_of(whole.path)
    if not versions or history is None:
        raise SetupError(f"{source} is not an Escalator database.")
    as_of = history.taken_at or history.last_seen or int(source.stat().st_mtime)
    sqlite_files.write_without_wal(whole.path, MARK_AS_BACKUP, as_of)
    return as_of


def _move_aside(database: Path, now: datetime) -> Path | None:
    """Rename the database with its -wal, which would damage the file that takes its place."""
    kept = database.with_stem(f"{database.stem}-replaced-{now:%Y-%m-%d-%H%M%S}")
    kept = transfer.unused_name(kept)
    for suffix in ("", "-wal", "-shm", "-journal"):
        if _beside(database, suffix).exists():
            _beside(database, suffix).rename(_beside(kept, suffix))
    return kept if kept.exists() else None


def restore(source: Path, database: Path, now: datetime) -> Restored:
    """Replace `database` with a copy of `source`. If that is refused, nothing has changed."""
    database = database.resolve()
    try:
        if not source.is_file():
            raise SetupError(f"There is no file at {source}.")
        if database.is_dir():
            raise SetupError(f"{database} is a folder. Set `database` to a file in it.")
        if database.exists() and source.samefile(database):
            raise SetupError(f"{source} is the database itself. Name a backup or another copy.")
        if instance_lock.is_held(source):
            raise SetupError(f"A bot is running on {source}. Stop it first.")
        database.parent.mkdir(parents=True, exist_ok=True)
        with (
            instance_lock.hold(database, {0} | instance_lock.shards_ever_run(database)),
            TemporaryDirectory(prefix=transfer.PARTIAL, dir=database.parent) as folder,
        ):
            whole = _as_one_file(source, Path(folder))
            as_of = _mark_as_backup(whole, source)
            if hasattr(os, "geteuid") and os.geteuid() == 0:  # the bot's user must own it
                owner = (database if database.exists() else database.parent).stat()
                os.chown(whole.path, owner.st_uid, owner.st_gid)
            replaced = _move_aside(database, now)
            sqlite_files.publish(whole.path, database)
    except instance_lock.AlreadyRunning:
        raise SetupError(f"The bot is running on {database}. Stop it first.") from None
    except OSError as error:
        raise SetupError(f"Cannot restore {source}: {error}.") from None
    return Restored(as_of=as_of, replaced=replaced)
