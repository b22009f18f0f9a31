"""When each job is next due on each server. The dispatcher sleeps until the first."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NewType

from bot.platform.clock import from_milliseconds, to_milliseconds
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

# Work that is done for one server at a time. Its name is stored, and completes "Could not …".
Job = NewType("Job", str)

TIMERS = StoredTable(
    name="timers", key=("job", "server"), other_columns=("due_at", "version"), player_columns=()
)
# A timer that a process has taken, and has not finished with, falls due again after this.
TAKEN_FOR = timedelta(seconds=20)


@dataclass(frozen=True, kw_only=True)
class Timer:
    """A timer that has been taken. Its version rises whenever it is set."""

    job: Job
    server: int
    version: int


async def schedule(db: Sql, job: Job, moments: Mapping[int, datetime | None]) -> None:
    """Run a job for each of these servers no later than its moment. None is at once."""
    for server, moment in moments.items():
        await db.write_last(
            (server, job),
            f"""{TIMERS.insert_sql} ON CONFLICT (job, server) DO UPDATE
            SET version = timers.version + 1, due_at = CASE
                WHEN timers.due_at < excluded.due_at THEN timers.due_at ELSE excluded.due_at END""",
            *TIMERS.values(
                {
                    "job": job,
                    "server": server,
                    "due_at": to_milliseconds(moment) if moment else 0,
                    "version": 0,
                }
            ),
        )
        db.wake(job, moment)


async def look_again(db: Sql, server: int) -> None:
    """Run every job that a server has had, as after a change of its time zone."""
    for (job,) in await db.read("SELECT job FROM timers WHERE server = $1", server):
        await schedule(db, job, {server: None})


async def first_due(db: Sql, job: Job) -> datetime | None:
    ((first,),) = await db.read("SELECT MIN(due_at) FROM timers WHERE job = $1", job)
    return None if first is None else from_milliseconds(first)


async def take_due(db: Sql, job: Job, now: datetime, most: int) -> list[Timer]:
    """Take some of the timers that are due. No other process gets them meanwhile."""
    now_ms, until = to_milliseconds(now), to_milliseconds(now + TAKEN_FOR)
    due = "SELECT server FROM timers WHERE job = $1 AND due_at <= $2 ORDER BY due_at LIMIT $3"
    # A statement takes one row, so that it holds none while it waits for another.
    take = """UPDATE timers SET due_at = $4 WHERE job = $1 AND server = $2 AND due_at <= $3
        RETURNING job, server, version"""
    servers = await db.read(due, job, now_ms, most)
    taken = await asyncio.gather(*(db.write(take, job, s, now_ms, until) for (s,) in servers))
    return [Timer(**row) for rows in taken for row in rows]


async def finish(db: Sql, timer: Timer, next_due: datetime | None) -> None:
    """Set when it is next due. If it was set while its job ran, the earlier moment stands."""
    await db.write(
        """UPDATE timers SET due_at = $4
        WHERE job = $1 AND server = $2 AND (version = $3 OR due_at > $4)""",
        timer.job,
        timer.server,
        timer.version,
        to_milliseconds(next_due) if next_due else None,
    )
