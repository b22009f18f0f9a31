"""A folder of backups. It may be shared, so each file is asked which database it came from."""

import asyncio
import logging
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bot.errors import SetupError
from bot.platform import installation
from bot.platform.database import sqlite_files, transfer
from bot.platform.database.sql import Database
from bot.platform.installation import History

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


def history_of(file: Path) -> History | None:
    """None if the file is not an Escalator database."""
    rows = sqlite_files.read_finished(file, installation.HISTORY_SQL)
    return History.from_row(rows[0]) if rows else None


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

    def _copies_of(self, database: History, pattern: str) -> list[Backup]:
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
