"""Background work that is failing. It is stored, so `status` sees it and a restart keeps it."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.platform.clock import from_seconds
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

FAILURES = StoredTable(
    name="failures",
    key=("work", "server"),
    other_columns=("since", "needs_host", "cause"),
    player_columns=(),
)
NO_SERVER = 0
# A failure that may clear by itself is reported once it has lasted this long.
REPORTED_AFTER = timedelta(minutes=15)


@dataclass(frozen=True, kw_only=True)
class Failure:
    """A job or a task that the host should know about."""

    work: str  # it completes "Could not …"
    servers: int  # on how many it is failing, or 0 if it is not done for a server
    since: int  # Unix seconds
    cause: str


async def note(
    db: Sql, work: str, server: int, began: datetime, cause: str, *, needs_host: bool
) -> datetime:
    """Record a run that failed, and return since when every run has."""
    row = {"work": work, "server": server, "needs_host": needs_host, "cause": cause}
    ((since,),) = await db.write(
        f"""{FAILURES.insert_sql} ON CONFLICT (work, server)
        DO UPDATE SET needs_host = excluded.needs_host, cause = excluded.cause RETURNING since""",
        *FAILURES.values(row | {"since": int(began.timestamp())}),
    )
    return from_seconds(since)


async def clear(db: Sql, work: str, server: int) -> None:
    if await FAILURES.find(db, work=work, server=server):  # which is cheaper than a write
        await FAILURES.delete(db, work=work, server=server)


async def keep_only(db: Sql, works: Set[str]) -> None:
    for (work,) in await db.read("SELECT DISTINCT work FROM failures"):
        if work not in works:
            await FAILURES.delete(db, work=work)


async def to_report(db: Sql, now: datetime) -> list[Failure]:
    rows = await db.read(
        f"""SELECT work, COUNT(NULLIF(server, {NO_SERVER})) AS servers, MIN(since) AS since,
            MIN(cause) AS cause
        FROM failures WHERE needs_host = 1 OR since <= $1 GROUP BY work ORDER BY work""",
        int((now - REPORTED_AFTER).timestamp()),
    )
    return [Failure(**row) for row in rows]
