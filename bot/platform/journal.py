"""What a restore must not undo, such as a player's deletion of their data.

Each entry is stored with the change that it describes, and then copied to the backups' folder.
A database that has gone back in time lacks the later entries, and so those are carried out again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import TypeAlias

from bot.errors import DatabaseUnavailable, SetupError
from bot.platform import installation
from bot.platform.clock import Clock, is_sure, unix_milliseconds
from bot.platform.database import journal_file
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable

log = logging.getLogger(__name__)

JOURNAL = StoredTable(
    name="journal",
    key=("event", "subject"),
    other_columns=("at", "details", "expires_at", "saved"),
    player_columns=(),
)
# An answer waits this long for the backups' folder, which may be on a network.
SAVE_SECONDS = 1.5


@dataclass(frozen=True, kw_only=True)
class Entry:
    """The latest time that an event befell a subject. It never holds a player's name.

    It holds an id only while the bot has a role to take back from that player.
    """

    event: str
    subject: str
    at: int  # Unix milliseconds, as is `expires_at`
    details: str
    expires_at: int | None


Replay: TypeAlias = Callable[[Sequence[Entry]], Awaitable[None]]


async def entries_of(db: Sql) -> list[Entry]:
    return [Entry(**row) for row in await db.read_heavy(journal_file.SELECT_ENTRIES)]


def entries_in(folders: Iterable[Path], database: installation.History) -> list[Entry]:
    """What the folders hold for this database, or for the one that it is a copy of."""
    return [Entry(**row) for folder in folders for row in journal_file.read(folder, database)]


class Journal:
    """Records entries, and replays them. With no `folder`, they are kept in the database alone."""

    def __init__(self, db: Database, clock: Clock, folder: Path | None) -> None:
        self._db = db
        self._clock = clock
        self._folder = folder
        self._replays: dict[str, Replay] = {}
        self._saving = asyncio.Lock()

    def on_replay(self, event: str, replay: Replay) -> None:
        """`replay` makes the changes again. Running it twice must do no harm."""
        self._replays[event] = replay

    async def record(
        self, tx: Sql, event: str, subject: str, details: str = "", kept: timedelta | None = None
    ) -> None:
        """Add an entry in the change's own transaction. Call `save` once that has ended."""
        now = unix_milliseconds(self._clock)
        earlier = await JOURNAL.find(tx, event=event, subject=subject)
        await JOURNAL.upsert(
            tx,
            event=event,
            subject=subject,
            at=max(now, earlier["at"] + 1) if earlier else now,
            details=details,
            expires_at=now + int(kept.total_seconds()) * 1000 if kept else None,
            saved=False,
        )

    async def details(self, db: Sql, event: str, subject: str) -> str | None:
        row = await JOURNAL.find(db, event=event, subject=subject)
        return row["details"] if row else None

    async def about_server(self, db: Sql, event: str, server: int) -> list[Entry]:
        """The entries whose subject is this server's id, a space, and more."""
        sql = f"{journal_file.SELECT_ENTRIES} WHERE event = $1 AND subject LIKE $2"
        return [Entry(**row) for row in await db.read(sql, event, f"{server} %")]

    async def forget_server(self, tx: Sql, server: int) -> None:
        """Let the entries expire whose subject begins with this server's id. Then call `save`."""
        await tx.write(
            """UPDATE journal SET at = at + 1, expires_at = $1, saved = 0
            WHERE subject || ' ' LIKE $2""",
            unix_milliseconds(self._clock),
            f"{server} %",
        )

    async def save(self) -> None:
        """Copy the new entries to the folder. What fails now is left to `save_all`."""
        try:
            async with asyncio.timeout(SAVE_SECONDS), self._saving:
                if rows := await self._db.read(f"{journal_file.SELECT_ENTRIES} WHERE saved = 0"):
                    await self._write([Entry(**row) for row in rows])
        except (SetupError, DatabaseUnavailable, TimeoutError) as error:
            why = str(error) or "It is too slow."
            log.warning("The journal will be copied to the backups' folder later. %s", why)

    async def save_all(self) -> None:
        """Make the copy whole, even if it was lost or damaged, or the folder is a new one."""
        await installation.give_id(self._db)
        async with self._saving:
            await self._write(await entries_of(self._db))

    async def _write(self, entries: Sequence[Entry]) -> None:
        now = unix_milliseconds(self._clock) if is_sure(self._clock) else 0
        if self._folder:
            database = await installation.history(self._db)
            rows = [vars(entry) for entry in entries]
            if not await asyncio.to_thread(journal_file.add, self._folder, database, rows, now):
                rows = [vars(entry) for entry in await entries_of(self._db)]
                await asyncio.to_thread(journal_file.write_anew, self._folder, database, rows, now)
        async with self._db.transaction() as tx:
            await tx.write_many(
                """UPDATE journal SET saved = 1
                WHERE event = $1 AND subject = $2 AND at = $3 AND saved = 0""",
                [(entry.event, entry.subject, entry.at) for entry in entries],
            )
            await tx.write("DELETE FROM journal WHERE saved = 1 AND expires_at <= $1", now)

    async def replay(self, entries: Iterable[Entry]) -> None:
        """Carry out those of the entries that this database has not had."""
        known = {(entry.event, entry.subject): entry.at for entry in await entries_of(self._db)}
        latest = {(e.event, e.subject): e for e in sorted(entries, key=lambda entry: entry.at)}
        missed = [entry for key, entry in latest.items() if entry.at > known.get(key, 0)]
        for event, replay in self._replays.items():
            if of_event := [entry for entry in missed if entry.event == event]:
                await replay(of_event)
                async with self._db.transaction() as tx:
                    for entry in of_event:
                        await JOURNAL.upsert(tx, **vars(entry), saved=False)

    async def catch_up(self) -> None:
        """Replay the folder's entries at start, in case a backup was put in place by hand.

        The file is then written, even empty, so that a restore can tell when it is missing.
        """
        with suppress(DatabaseUnavailable):
            await installation.give_id(self._db)
        database = await installation.history(self._db)
        try:
            folders = [self._folder] if self._folder else []
            entries = await asyncio.to_thread(entries_in, folders, database)
        except SetupError:
            if database.taken_at:  # it is a backup, and so it needs them
                raise
            return
        async with self._db.exclusive("journal"):
            await self.replay(entries)
        with suppress(SetupError, DatabaseUnavailable):  # its task tries again, and reports that
            await self.save_all()
