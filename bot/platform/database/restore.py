"""Putting a backup, or a plain copy, in the place of a SQLite database."""

import asyncio
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.errors import SetupError
from bot.platform.clock import Clock
from bot.platform.database import instance_lock, schema, sqlite_files, transfer
from bot.platform.database.backups import history_of, remove_old_partials
from bot.platform.database.sqlite_files import Corrupt, beside
from bot.platform.installation import MARK_AS_BACKUP, History

# A replaced database holds players who may since have deleted their data.
KEPT_DAYS = 30
_KEPT_UNTIL = ".kept-until"  # a file beside it, with the date and time
_COMPANIONS = ("-wal", "-journal", "-shm")


@dataclass(frozen=True, kw_only=True)
class Staged:
    """A restore that is ready, and has changed nothing yet."""

    path: Path  # the checked copy that will become the database
    history: History  # as its source had it
    as_of: int  # the moment, in Unix seconds, that it goes back to
    present: Path | None  # a copy of the database that is there now, with its -wal


def _partial_folder(database: Path) -> Path:
    return database.with_name(f".{database.name}-restoring")


def remove_partial(database: Path) -> None:
    """Delete what a restore that was killed left behind. The caller holds the database's lock."""
    database = database.resolve()
    shutil.rmtree(_partial_folder(database), ignore_errors=True)
    remove_old_partials(database.parent)


def _copy_files(source: Path, target: Path) -> None:
    """Copy a database byte for byte, without opening it, so that a damaged one is kept as it is."""
    for suffix in ("", "-wal", "-journal"):
        if beside(source, suffix).exists():
            beside(target, suffix).touch(0o600)
            shutil.copyfile(beside(source, suffix), beside(target, suffix))


def _as_one_file(source: Path, folder: Path) -> Path:
    """Make a checked copy in `folder` that includes the source's -wal."""
    whole = folder / "restored.db"
    _copy_files(source, whole)
    try:
        sqlite_files.fold_wal(whole)
        sqlite_files.check(whole, thorough=True)
    except Corrupt as error:
        raise SetupError(f"{source} is damaged, or is not a database ({error.verdict}).") from None
    return whole


def _checked_history(whole: Path, source: Path) -> History:
    versions = sqlite_files.read_finished(
        whole, f"SELECT MAX(version) AS latest FROM {schema.VERSIONS}"
    )
    if versions and (versions[0]["latest"] or 0) > len(schema.migrations()):
        raise SetupError(f"{source} is from a newer version of escalator-bot. Upgrade the bot.")
    history = history_of(whole)
    if not versions or history is None:
        raise SetupError(f"{source} is not an Escalator database.")
    return history


def _make_folder(folder: Path, source: Path) -> None:
    """What root makes goes to whoever owns the folder above it, or else the backup."""
    if not folder.exists():
        _make_folder(folder.parent, source)
        folder.mkdir()
        sqlite_files.give_to_owner_of(
            folder.parent if folder.parent.stat().st_uid else source, folder
        )


def _check_paths(source: Path, database: Path) -> None:
    if not source.is_file():
        raise SetupError(f"There is no file at {source}.")
    if database.is_dir():
        raise SetupError(f"{database} is a folder. Set `database` to a file in it.")
    if database.exists() and source.samefile(database):
        raise SetupError(f"{source} is the database itself. Name a backup or another copy.")
    if instance_lock.is_held(source):
        raise SetupError(f"A bot is running on {source}. Stop it first.")


@contextmanager
def staging(source: Path, database: Path) -> Iterator[Staged]:
    """Lock the database, and make the copies. Nothing changes unless the block calls `finish`."""
    database = database.resolve()
    folder = _partial_folder(database)
    try:
        _check_paths(source, database)
        _make_folder(database.parent, source)
        with instance_lock.hold(database, {0} | instance_lock.shards_ever_run(database)):
            remove_partial(database)
            try:
                folder.mkdir(0o700)
                sqlite_files.give_to_owner_of(database, folder)
                whole = _as_one_file(source, folder)
                history = _checked_history(whole, source)
                # This is recorded so that streaks outlast the gap.
                as_of = history.taken_at or history.last_seen or int(source.stat().st_mtime)
                sqlite_files.write_without_wal(whole, MARK_AS_BACKUP, as_of)
                present = folder / "present.db"
                _copy_files(database, present)
                yield Staged(
                    path=whole,
                    history=history,
                    as_of=as_of,
                    present=present if present.exists() else None,
                )
            finally:
                remove_partial(database)
    except instance_lock.AlreadyRunning:
        raise SetupError(f"The bot is running on {database}. Stop it first.") from None
    except OSError as error:
        raise SetupError(f"Cannot restore {source}: {error}.") from None


def _keep_for_a_month(kept: Path, now: datetime) -> None:
    until = now.astimezone(UTC) + timedelta(days=KEPT_DAYS)
    beside(kept, _KEPT_UNTIL).write_text(until.isoformat(), "utf-8")


def _delete(kept: Path) -> None:
    for suffix in (*_COMPANIONS, "", _KEPT_UNTIL):
        beside(kept, suffix).unlink(missing_ok=True)


def _keep(database: Path, kept: Path, folder: Path) -> None:
    """Copy the database as it is, with any -wal, to the name under which it is kept."""
    copied = folder / "kept.db"
    _copy_files(database, copied)
    for suffix in (*_COMPANIONS, ""):
        if beside(copied, suffix).exists():
            sqlite_files.give_to_owner_of(database, beside(copied, suffix))
            sqlite_files.publish(beside(copied, suffix), beside(kept, suffix))


def finish(staged: Staged, database: Path, now: datetime) -> Path | None:
    """Put the copy in the database's place, and return where the one that was there is kept.

    At every moment the database's name holds the old one or the new one, whole. So the old one
    takes in its -wal first, which would otherwise damage the file that replaces it.
    """
    database = database.resolve()
    files = [file for suffix in ("", *_COMPANIONS) if (file := beside(database, suffix)).exists()]
    for file in files:
        file.replace(file)  # on Windows, this fails if another program holds the file open
    sqlite_files.fold_wal(staged.path)
    sqlite_files.give_to_owner_of(database, staged.path)
    kept = database.with_stem(f"{database.stem}-replaced-{now:%Y-%m-%d-%H%M%S}")
    kept = transfer.unused_name(kept)
    with ExitStack() as if_refused:
        if files:
            if_refused.callback(_delete, kept)
            _keep(database, kept, staged.path.parent)
        if database.exists():
            with suppress(Corrupt):
                sqlite_files.fold_wal(database)
        if any(beside(database, suffix).exists() for suffix in ("-wal", "-journal")):
            if_refused.pop_all()  # from here on, only the kept copy has what that file holds
        for suffix in _COMPANIONS:
            beside(database, suffix).unlink(missing_ok=True)
        sqlite_files.publish(staged.path, database)
        if_refused.pop_all()
    return kept if kept.exists() else None


def _delete_replaced(database: Path, now: datetime) -> None:
    stem, suffix = re.escape(database.stem), re.escape(database.suffix)
    name = re.compile(
        rf"({stem}-replaced-\d{{4}}-\d\d-\d\d-\d{{6}}(-\d+)?{suffix})(-wal|{_KEPT_UNTIL})?"
    )
    matches = (name.fullmatch(file.name) for file in database.parent.iterdir())
    for kept in {database.with_name(match[1]) for match in matches if match}:
        try:
            until = datetime.fromisoformat(beside(kept, _KEPT_UNTIL).read_text("utf-8"))
        except (FileNotFoundError, ValueError):  # the bot dates it, having Discord's time
            _keep_for_a_month(kept, now)
            continue
        if until <= now and not instance_lock.is_held(kept):
            _delete(kept)


async def delete_replaced(database: Path, clock: Clock) -> None:
    """Delete the databases that restores have replaced, once their time is up."""
    try:
        await asyncio.to_thread(_delete_replaced, database.resolve(), clock())
    except OSError as error:
        raise SetupError(f"Cannot remove a replaced database: {error}") from None
