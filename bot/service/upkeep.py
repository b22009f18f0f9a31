"""Housekeeping that keeps an installation healthy with nobody looking after it."""

import logging
import shutil
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import NamedTuple

from bot.errors import SetupError
from bot.service.calendar import Clock
from bot.store import games, installation, transfer
from bot.store.database import Database

log = logging.getLogger(__name__)

# Small, so that a move never waits long behind a sweep.
_SWEEP = 200


class Backups(NamedTuple):
    folder: Path
    keep: int


class Upkeep:
    def __init__(self, db: Database, clock: Clock, backups: Backups | None) -> None:
        self._db, self._clock, self._backups = db, clock, backups

    async def mark_up(self) -> None:
        await installation.mark_up(self._db, int(self._clock().timestamp()))

    async def probe(self) -> None:
        await installation.probe_write(self._db)

    async def clear_unplayed(self) -> None:
        now = int(self._clock().timestamp())
        while await games.clear_expired(self._db, now, _SWEEP) == _SWEEP:
            pass

    async def back_up_daily(self) -> None:
        if self._backups is None:
            return
        folder, keep = self._backups
        target = folder / f"escalator-daily-{self._clock():%Y-%m-%d}.db"
        async with self._db.exclusive("backup"):
            if target.exists():
                return
            await transfer.back_up(self._db, target)
            log.info("Backed up to %s", target)
            try:
                for old in sorted(folder.glob("escalator-daily-????-??-??.db"))[:-keep]:
                    old.unlink()
                # Left by a backup that was killed part-way.
                for partial in folder.glob(f"{transfer.PARTIAL}*"):
                    if partial.stat().st_mtime < self._clock().timestamp() - 86400:
                        shutil.rmtree(partial)
            except OSError as error:
                raise SetupError(f"Cannot remove an old backup: {error}") from None

    def exclusive(self, name: str) -> AbstractAsyncContextManager[None]:
        """For work that only one of an installation's processes should do at a time."""
        return self._db.exclusive(name)

    async def recall(self, name: str) -> str | None:
        return await installation.fact(self._db, name)

    async def remember(self, name: str, value: str) -> None:
        await installation.set_fact(self._db, name, value)
