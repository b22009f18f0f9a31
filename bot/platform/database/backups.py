"""One backup a day, of which the latest few are kept."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.errors import SetupError
from bot.platform.clock import Clock
from bot.platform.database import transfer
from bot.platform.database.sql import Database
from bot.platform.database.tables import StoredTable

log = logging.getLogger(__name__)


DAILY_FILES = "escalator-daily-????-??-??.db"


@dataclass
class DailyBackups:
    """Makes today's backup if it is missing, and deletes the oldest beyond `keep`."""

    db: Database
    tables: Sequence[StoredTable]
    clock: Clock
    folder: Path
    keep: int
    _failing: bool = False

    async def last_succeeded(self) -> bool:
        """The health check: false while today's backup is failing."""
        return not self._failing

    async def make_due(self) -> None:
        target = self.folder / f"escalator-daily-{self.clock():%Y-%m-%d}.db"
        async with self.db.exclusive("backup"):
            try:
                if not target.exists():
                    await transfer.back_up(self.db, self.tables, target, self.clock())
                    log.info("Backed up to %s", target)
                    self._rotate(target)
            except SetupError as error:
                if not self._failing:
                    log.error("Today's backup failed, and the earlier ones were kept. %s", error)
                self._failing = True
            else:
                self._failing = False

    def _rotate(self, newest: Path) -> None:
        try:
            # A backup dated after today was made under a wrong clock, so it is deleted first.
            files = sorted(self.folder.glob(DAILY_FILES), key=lambda file: (file <= newest, file))
            for old in files[: -self.keep]:
                old.unlink()
            # A backup that was killed part-way leaves its folder behind.
            for partial in self.folder.glob(f"{transfer.PARTIAL}*"):
                if partial.stat().st_mtime < self.clock().timestamp() - 86400:
                    shutil.rmtree(partial)
        except OSError as error:
            raise SetupError(f"Cannot remove an old backup: {error}") from None
