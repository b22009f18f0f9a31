"""One backup a day, of which the latest few are kept."""

import logging
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from bot.platform import installation
from bot.platform.clock import Clock
from bot.platform.database.backup_folder import DAILY_FILES, BackupFolder

log = logging.getLogger(__name__)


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
        return datetime.combine(self.clock().date() + timedelta(days=1), time(), UTC)

    async def _make_todays(self) -> None:
        now = self.clock()
        stem = f"escalator-daily-{now:%Y-%m-%d}"
        await installation.give_id(self.folder.db)
        if await self.folder.backups(f"{stem}*.db"):
            return
        log.info("Backed up to %s", await self.folder.add(stem, now))
        await self.folder.remove((await self.folder.backups(DAILY_FILES))[: -self.keep])
