"""What the installation records about itself: when it was up, restores, and a few named values."""

import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeAlias

from bot.platform.database import schema
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable, as_record

UPTIME = StoredTable(
    name="uptime", key=("first_seen",), other_columns=("last_seen",), player_columns=()
)
FACTS = StoredTable(name="facts", key=("name",), other_columns=("value",), player_columns=())
RESTORES = StoredTable(name="restores", key=("taken_at", "restored_at"), player_columns=())
TABLES = (UPTIME, FACTS, RESTORES)

RestoreListener: TypeAlias = Callable[[Sql], Awaitable[None]]

_TAKEN_AT = "backup taken at"
_DATABASE_ID = "database id"
_APPLICATION = "application id"
_VERSION_4_SINCE = "version 4 since"
# In Unix seconds, or NULL until the bot has run.
VERSION_4_SINCE_SQL = f"(SELECT CAST(value AS BIGINT) FROM facts WHERE name = '{_VERSION_4_SINCE}')"
_CLOCK_OFFSET = "seconds that Discord is ahead"
MARK_AS_BACKUP = (
    f"INSERT INTO facts (name, value) VALUES ('{_TAKEN_AT}', $1) ON CONFLICT DO NOTHING"
)
# This gives the fields of a `History`, in any format of the database.
HISTORY_SQL = f"""SELECT
    (SELECT value FROM facts WHERE name = '{_DATABASE_ID}') AS database_id,
    (SELECT value FROM facts WHERE name = '{_APPLICATION}') AS application_id,
    (SELECT value FROM facts WHERE name = '{_TAKEN_AT}') AS taken_at,
    {VERSION_4_SINCE_SQL} AS journal_since,
    (SELECT MIN(first_seen) FROM uptime) AS first_seen,
    (SELECT MAX(last_seen) FROM uptime) AS last_seen"""

# A gap in the uptime shorter than this is not recorded: it cannot have covered a whole date.
_SHORTEST_OUTAGE = 6 * 3600


@dataclass(frozen=True, kw_only=True)
class Period:
    """A stretch of time, in Unix seconds."""

    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class History:
    """Which database a file is or was copied from, and when a bot ran on it."""

    database_id: str | None  # version 2.0 and earlier gave none
    application_id: str | None  # version 2.1 and earlier did not record it
    taken_at: int | None  # only a backup has this
    journal_since: int | None  # before version 4, the journal had no file until it had an entry
    first_seen: int | None
    last_seen: int | None

    def may_belong_to(self, application_id: int | None) -> bool:
        return not (application_id and self.application_id) or self.application_id == str(
            application_id
        )

    def is_copy_of(self, database: "History") -> bool:
        if self.database_id:
            return self.database_id == database.database_id
        return self.first_seen is not None and self.first_seen == database.first_seen


async def history(db: Sql) -> History:
    (row,) = await db.read(HISTORY_SQL)
    return as_record(History, row)


async def give_id(db: Sql) -> None:
    """Give the database a random id, unless it has one. Its backups are recognised by that."""
    await set_fact_once(db, _DATABASE_ID, new_id())


def new_id() -> str:
    return secrets.token_hex(4)


async def change_id(db: Sql, database_id: str) -> None:
    await set_fact(db, _DATABASE_ID, database_id)


async def note_application(db: Sql, application_id: int | None) -> None:
    if await fact(db, _APPLICATION) != str(application_id):
        await set_fact(db, _APPLICATION, str(application_id))


async def note_version_4(db: Sql, now: int) -> None:
    if await fact(db, _VERSION_4_SINCE) is None:
        await set_fact_once(db, _VERSION_4_SINCE, str(now))


async def note_clock(db: Sql, now: int) -> None:
    """Record how far the machine's clock is from Discord's, for commands that do not ask it."""
    offset = round(now - time.time())
    if abs(offset - int(await fact(db, _CLOCK_OFFSET) or 0)) > 2:
        await set_fact(db, _CLOCK_OFFSET, str(offset))


async def estimate_time(db: Database) -> datetime:
    """Discord's time, as nearly as a command that does not ask Discord can know it."""
    now = time.time()
    if await schema.readable_version(db, schema.migrations()):
        if await db.is_in_use():
            now += int(await fact(db, _CLOCK_OFFSET) or 0)
        now = max(now, (await history(db)).last_seen or 0)
    return datetime.fromtimestamp(now, UTC)


async def has_lost(db: Sql, moment: int) -> bool:
    """Whether anything stored at that moment went to an earlier database, or was restored over."""
    first_seen = (await history(db)).first_seen
    if first_seen is not None and moment < first_seen:
        return True
    return any(period.start <= moment <= period.end for period in await restores(db))


async def mark_up(db: Sql, now: int) -> None:
    """Record that the bot is running, by extending its latest stretch of uptime or adding one."""
    extended = await db.write(
        """UPDATE uptime SET last_seen = CASE WHEN last_seen < $1 THEN $1 ELSE last_seen END
        WHERE first_seen <= $2 AND last_seen >= $3 RETURNING first_seen""",
        now,
        now + _SHORTEST_OUTAGE,
        now - _SHORTEST_OUTAGE,
    )
    if not extended:
        await UPTIME.insert_if_new(db, first_seen=now, last_seen=now)


async def note_restore(db: Sql, now: int, listeners: Sequence[RestoreListener] = ()) -> None:
    """Record a restore, if this database is a backup on which the bot has not run before.

    The `listeners` are then called.
    """
    if taken_at := await fact(db, _TAKEN_AT):
        for listener in listeners:
            await listener(db)
        await RESTORES.insert_if_new(db, taken_at=int(taken_at), restored_at=now)
        await FACTS.delete(db, name=_TAKEN_AT)


async def restores(db: Sql) -> list[Period]:
    """The periods whose play was lost, each from when a backup was taken to its restore."""
    rows = await db.read(RESTORES.select_sql)
    return [Period(start=row["taken_at"], end=row["restored_at"]) for row in rows]


async def outages(db: Sql, now: int) -> list[Period]:
    """The periods in which the bot was down. The last may end now, as when a laptop wakes."""
    rows = await db.read(f"{UPTIME.select_sql} ORDER BY first_seen")
    gaps = []
    up_until = rows[0]["last_seen"] if rows else 0
    for row in rows:
        if row["first_seen"] > up_until:
            gaps.append(Period(start=up_until, end=row["first_seen"]))
        up_until = max(up_until, row["last_seen"])
    return [*gaps, Period(start=up_until, end=now)] if rows else []


async def last_day_before_version_4(db: Sql) -> int:
    """The last day that was played or settled before the upgrade. It is 0 with no upgrade."""
    return int(await fact(db, "last day before version 4") or 0)


async def fact(db: Sql, name: str) -> str | None:
    """The value stored under this name, if there is one."""
    row = await FACTS.find(db, name=name)
    return row["value"] if row else None


async def set_fact(db: Sql, name: str, value: str) -> None:
    await FACTS.upsert(db, name=name, value=value)


async def remove_fact(db: Sql, name: str) -> None:
    await FACTS.delete(db, name=name)


async def set_fact_once(db: Sql, name: str, value: str) -> None:
    """Store a value, unless there already is one under this name."""
    await FACTS.insert_if_new(db, name=name, value=value)


async def takes_writes(db: Sql) -> bool:
    """The health check. It writes a new value, since a write that changes nothing needs no disk."""
    await set_fact(db, "probe", secrets.token_hex(8))
    return True
