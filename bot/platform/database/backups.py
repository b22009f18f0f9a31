"""The backups' folder, with one backup a day and one before each upgrade.

It may be shared, so each file is asked which database it came from.
"""

import asyncio
import logging
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from bot.errors import SetupError
from bot.platform import installation
from bot.platform.clock import Clock
from bot.platform.database import schema, sqlite_files, transfer
from bot.platform.database.sql import Database
from bot.platform.database.tables import as_record

log = logging.getLogger(__name__)

ANY_FILES = "escalator-*.db"
DAILY_FILES = "escalator-daily-????-??-??*.db"
UPGRADE_FILES = "escalator-before-upgrade-*.db"
# A backup must leave this much free, which is as far as the write-ahead log may grow.
SPARE_BYTES = 64_000_000


@dataclass(frozen=True, kw_only=True)
class Backup:
    """A backup file, and when it was taken in Unix seconds."""

    path: Path
    taken_at: int


def history_of(file: Path) -> installation.History | None:
    """None if the file is not an Escalator database."""
    rows = sqlite_files.read_finished(file, installation.HISTORY_SQL)
    return as_record(installation.History, rows[0]) if rows else None


def latest_for_application(folder: Path, application_id: int | None) -> Path | None:
    """The latest backup in a folder, leaving out those known to be another bot's."""
    found = []
    for file in folder.glob(ANY_FILES):
        history = history_of(file)
        if history is None:  # it may be one that this user cannot read
            found.append(Backup(path=file, taken_at=0))
        elif history.taken_at and history.may_belong_to(application_id):
            found.append(Backup(path=file, taken_at=history.taken_at))
    return max(found, key=lambda backup: backup.taken_at).path if found else None


def remove_old_partials(folder: Path) -> None:
    """Delete what a backup that was killed over a day ago left behind."""
    for partial in folder.glob(f"{transfer.PARTIAL}*"):
        with suppress(OSError):
            if partial.stat().st_mtime < time.time() - 86400:  # a file's time is the machine's
                shutil.rmtree(partial)


@dataclass(frozen=True, kw_only=True)
class BackupFolder:
    """One database's backups in a folder."""

    db: Database
    path: Path

    def _copies_of(self, database: installation.History, pattern: str) -> list[Backup]:
        found = []
        for file in self.path.glob(pattern):
            history = history_of(file)
            if history and history.taken_at and history.is_copy_of(database):
                found.append(Backup(path=file, taken_at=history.taken_at))
        return sorted(found, key=lambda backup: backup.taken_at)

    async def backups(self, pattern: str = ANY_FILES) -> list[Backup]:
        """Those of this database alone, the oldest first."""
        database = await installation.history(self.db)
        try:
            return await asyncio.to_thread(self._copies_of, database, pattern)
        except OSError as error:
            raise SetupError(f"Cannot read {self.path}: {error.strerror}.") from None

    async def _check_room(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            free = shutil.disk_usage(self.path).free
        except OSError as error:
            raise SetupError(f"Cannot write in {self.path}: {error.strerror}.") from None
        needed = await self.db.size() + SPARE_BYTES
        if free < needed:
            raise SetupError(
                f"It would fill the disk: {self.path} has {free // 10**6:,} MB free, and needs "
                f"{needed // 10**6 + 1:,} MB."
            )

    async def add(self, stem: str, now: datetime) -> Path:
        """Write a backup with that name, or with a number after it if the name is taken."""
        await self._check_room()
        target = transfer.unused_name(self.path / f"{stem}.db")
        await transfer.back_up(self.db, target, now)
        return target

    async def remove(self, old: Sequence[Backup]) -> None:
        """Delete these. One that is held open is left until next time."""
        for backup in old:
            try:
                backup.path.unlink(missing_ok=True)
            except OSError as error:
                log.warning("The old backup %s is kept for now: %s", backup.path, error.strerror)
        remove_old_partials(self.path)


@dataclass(kw_only=True)
class DailyBackups:
    """Makes today's backup if it is missing, and deletes the oldest beyond `keep`."""

    folder: BackupFolder
    clock: Clock
    keep: int

    async def make_due(self) -> datetime:
        """Returns when the next is due, which is at midnight."""
        async with self.folder.db.exclusive("backup"):
            await self._make_todays()
        return (self.clock() + timedelta(days=1)).replace(hour=0, minute=0, second=0, microsecond=0)

    async def _make_todays(self) -> None:
        now = self.clock()
        stem = f"escalator-daily-{now:%Y-%m-%d}"
        await installation.give_id(self.folder.db)
        if await self.folder.backups(f"{stem}*.db"):
            return
        log.info("Backed up to %s", await self.folder.add(stem, now))
        await self.folder.remove((await self.folder.backups(DAILY_FILES))[: -self.keep])


UPGRADE_KEPT_DAYS = 30


async def _copy(folder: BackupFolder, now: datetime) -> Path:
    # An upgrade that was interrupted has its backup, unless a bot has run since.
    last_seen = (await installation.history(folder.db)).last_seen or 0
    earlier = await folder.backups(UPGRADE_FILES)
    if earlier and earlier[-1].taken_at > last_seen:
        return earlier[-1].path
    log.info("Copying the database before upgrading it. It is safe to stop.")
    return await folder.add(f"escalator-before-upgrade-{now:%Y-%m-%d-%H%M%S}", now)


async def back_up_if_outdated(folder: BackupFolder, clock: Clock) -> None:
    """Raise, leaving the database as it is, if it needs a backup and none can be made."""
    scripts = schema.migrations()
    if await schema.readable_version(folder.db, scripts) in (0, len(scripts)):
        return
    try:
        path = await _copy(folder, clock())
    except SetupError as error:
        raise SetupError(
            f"The database was not upgraded, because it could not be copied first. {error} "
            "Mend that, or set `backup_dir` elsewhere. To upgrade with no copy, set "
            "ESCALATOR_UPGRADE_BACKUP=false, or write  upgrade_backup = false  in config.toml."
        ) from None
    log.warning(
        "The database as it was before this upgrade is kept for %d days in %s",
        UPGRADE_KEPT_DAYS,
        path,
    )


async def delete_expired_upgrades(folder: BackupFolder, clock: Clock) -> None:
    """Delete these backups in time, because they hold players who have since deleted their data."""
    oldest_kept = clock().timestamp() - UPGRADE_KEPT_DAYS * 86400
    if expired := [
        each for each in await folder.backups(UPGRADE_FILES) if each.taken_at < oldest_kept
    ]:
        await folder.remove(expired)
