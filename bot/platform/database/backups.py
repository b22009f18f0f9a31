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


@dataclass
class DailyBackups:
    db: Database
    tables: Sequence[StoredTable]
    clock: Clock
    folder: Path
    keep: int

    async def make_due(self) -> None:
        target = self.folder / f"escalator-daily-{self.clock():%Y-%m-%d}.db"
        async with self.db.exclusive("backup"):
            if not target.exists():
                await transfer.back_up(self.db, self.tables, target)
                log.info("Backed up to %s", target)
                self._rotate()

    def _rotate(self) -> None:
        try:
            for old in sorted(self.folder.glob("escalator-daily-????-??-??.db"))[: -self.keep]:
                old.unlink()
            # Left by a backup that was killed part-way.
            for partial in self.folder.glob(f"{transfer.PARTIAL}*"):
                if partial.stat().st_mtime < self.clock().timestamp() - 86400:
                    shutil.rmtree(partial)
        except OSError as error:
            raise SetupError(f"Cannot remove an old backup: {error}") from None
