"""One backup a day, of which the latest few are kept."""

import logging
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from bot.errors import SetupError
from bot.platform import installation
from bot.platform.clock import Clock
from bot.platform.database.backup_folder import DAILY_FILES, BackupFolder, NoRoom
from bot.platform.database.sql import Sql

log = logging.getLogger(__name__)

_PROBLEM = "daily backup's problem"


async def last_problem(db: Sql) -> str | None:
    """Why the latest daily backup was not made, if it was not."""
    return await installation.fact(db, _PROBLEM) or None


@dataclass(kw_only=True)
class DailyBackups:
    """Makes today's backup if it is missing, and deletes the oldest beyond `keep`."""

    folder: BackupFolder
    clock: Clock
    keep: int
    _failing: bool = False

    async def last_succeeded(self) -> bool:
        """The health check: false while today's backup is failing."""
        return not self._failing

    async def make_due(self) -> datetime:
        """Returns when to look again: at midnight, or soon if it failed."""
        db = self.folder.db
        problem = ""
        async with db.exclusive("backup"):
            try:
                await self._make_todays()
            except SetupError as error:
                problem = str(error)
                if not self._failing:
                    self._log(error)
        self._failing = bool(problem)
        await installation.set_fact(db, _PROBLEM, problem)
        now = self.clock()
        midnight = datetime.combine(now.date() + timedelta(days=1), time(), UTC)
        return now + timedelta(minutes=10) if problem else midnight

    def _log(self, error: SetupError) -> None:
        if isinstance(error, NoRoom):
            log.warning("Today's backup was skipped. %s", error)
        else:
            log.error("Today's backup failed, and the earlier ones were kept. %s", error)

    async def _make_todays(self) -> None:
        now = self.clock()
        stem = f"escalator-daily-{now:%Y-%m-%d}"
        await installation.give_id(self.folder.db)
        if await self.folder.backups(f"{stem}*.db"):
            return
        log.info("Backed up to %s", await self.folder.add(stem, now))
        await self.folder.remove((await self.folder.backups(DAILY_FILES))[: -self.keep])
