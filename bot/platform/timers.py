"""When each job is next due on each server. The dispatcher sleeps until the first."""

import asyncio
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NewType

from bot.platform.clock import Clock, from_milliseconds, to_milliseconds
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable
from bot.platform.locks import keeping_lease

# Work that is done for one server at a time. Its name is stored, and completes "Could not …".
Job = NewType("Job", str)

TIMERS = StoredTable(
    name="timers",
    key=("job", "server"),
    other_columns=("due_at", "version", "taken_until"),
    player_columns=(),
)
# A timer that a process has taken falls due again after this, unless the process renews it.
LEASE = timedelta(seconds=20)
# Work that waits for something is woken by it. It also looks this often, in case a process died.
LOOK_AGAIN = timedelta(minutes=1)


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
                    "taken_until": 0,
                }
            ),
        )
        db.wake(job, moment)


async def wake_if_waiting(db: Sql, job: Job, server: int, now: datetime) -> None:
    """Run a job at once, unless it has nothing to do until after `LOOK_AGAIN`."""
    sql = "SELECT 1 FROM timers WHERE job = $1 AND server = $2 AND due_at <= $3"
    if await db.read(sql, job, server, to_milliseconds(now + LOOK_AGAIN)):
        await schedule(db, job, {server: None})


async def look_again(db: Sql, server: int) -> None:
    """Run every job that a server has had, as after a change of its time zone."""
    for (job,) in await db.read("SELECT job FROM timers WHERE server = $1", server):
        await schedule(db, job, {server: None})


async def first_due(db: Sql, job: Job, now: datetime) -> datetime | None:
    rows = await db.read(
        """SELECT MIN(due_at) FROM timers WHERE job = $1 AND due_at > $2
        UNION ALL SELECT MIN(taken_until) FROM timers WHERE job = $1 AND due_at <= $2""",
        job,
        to_milliseconds(now),
    )
    return min((from_milliseconds(first) for (first,) in rows if first is not None), default=None)


async def take_due(db: Sql, job: Job, now: datetime, most: int) -> list[Timer]:
    """Take some of the timers that are due. Even if it is set again, nobody else gets one."""
    is_due = "job = $1 AND due_at <= $2 AND taken_until <= $2"
    due = f"SELECT server FROM timers WHERE {is_due} ORDER BY due_at LIMIT $3"
    # A statement takes one row, so that it holds none while it waits for another.
    take = f"""UPDATE timers SET due_at = $4, taken_until = $4 WHERE {is_due} AND server = $3
        RETURNING job, server, version"""
    now_ms, until = to_milliseconds(now), to_milliseconds(now + LEASE)
    servers = await db.read(due, job, now_ms, most)
    taken = await asyncio.gather(*(db.write(take, job, now_ms, s, until) for (s,) in servers))
    return [Timer(**row) for rows in taken for row in rows]


def renewing(db: Sql, timer: Timer, clock: Clock) -> AbstractAsyncContextManager[None]:
    """Keep a timer's lease for the length of the block."""

    async def renew() -> None:
        where = {"job": timer.job, "server": timer.server}
        await TIMERS.update(db, where, taken_until=to_milliseconds(clock() + LEASE))

    return keeping_lease(LEASE, renew)


async def hold(db: Sql, timer: Timer, until: datetime) -> None:
    """Let nobody take the timer before then, when it falls due again."""
    moment = to_milliseconds(until)
    where = {"job": timer.job, "server": timer.server}
    await TIMERS.update(db, where, due_at=moment, taken_until=moment)
    db.wake(timer.job, until)


async def finish(db: Sql, timer: Timer, next_due: datetime | None) -> None:
    """Set when it is next due. If it was set while its job ran, the earlier moment stands."""
    for (due_at,) in await db.write(
        """UPDATE timers SET taken_until = 0,
            due_at = CASE WHEN version = $3 OR due_at > $4 THEN $4 ELSE due_at END
        WHERE job = $1 AND server = $2 RETURNING due_at""",
        timer.job,
        timer.server,
        timer.version,
        to_milliseconds(next_due) if next_due else None,
    ):
        if due_at is not None:
            db.wake(timer.job, from_milliseconds(due_at))
