"""Posts and edits that are owed. They are stored, so they outlast a stop or a crash.

A feature owes one inside the transaction that makes it true. Owing it again before it has left
changes nothing, because it is written from the latest state when it leaves.
"""

from collections.abc import Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.platform.database.sql import Row, Sql, Transaction
from bot.platform.database.tables import StoredTable

OUTBOX = StoredTable(
    "outbox",
    ("topic", "subject", "part"),
    ("server", "urgency", "version", "sent", "due_at", "failures", "doubt_since"),
)
PACE = StoredTable("pace", ("name",), ("next_at",))
TABLES = (OUTBOX, PACE)

# Nothing is put off this long, so a later time was written by a clock that was wrong.
_HORIZON = 3_600_000
_DUE = f"(due_at <= $1 OR due_at > $1 + {_HORIZON})"
_THIS = "topic = $1 AND subject = $2 AND part = $3"


class Urgency(IntEnum):
    LIVE = 0  # people are watching it change
    SOON = 1
    SOMETIME = 2


class Topic(NamedTuple):
    name: str  # as stored
    urgency: Urgency


class Setback(Enum):
    FORBIDDEN = auto()
    GONE = auto()
    REFUSED = auto()
    FAILING = auto()  # it will be tried again
    UNKNOWN = auto()  # it may have been posted, and a retry could now double it


class Owed(NamedTuple):
    topic: str
    subject: int
    part: int
    version: int
    failures: int
    doubt_since: int | None
    server: int | None


_OWE = f"""{OUTBOX.insert} ON CONFLICT (topic, subject, part)
    DO UPDATE SET version = outbox.version + 1"""


def _row(topic: Topic, subject: int, part: int, server: int | None) -> Row:
    return topic.name, subject, part, server, topic.urgency, 1, 0, 0, 0, None


async def owe(
    db: Sql, topic: Topic, subject: int, part: int = 0, server: int | None = None
) -> None:
    await db.write(_OWE, *_row(topic, subject, part, server))


async def owe_each(tx: Transaction, topic: Topic, subjects: Mapping[int, int | None]) -> None:
    """`subjects` gives each one's server."""
    # In one order for everyone, so that two transactions cannot each wait for the other.
    await tx.write_many(_OWE, [_row(topic, each, 0, subjects[each]) for each in sorted(subjects)])


async def forgive(db: Sql, server: int) -> None:
    await db.write("DELETE FROM outbox WHERE server = $1", server)


async def claim(db: Sql, now: int, until: int, most: int) -> list[Owed]:
    """The most urgent that are due. No other process gets them before `until`."""
    if not await db.read(f"SELECT 1 FROM outbox WHERE {_DUE} LIMIT 1", now):
        return []
    await db.write(f"DELETE FROM outbox WHERE version = sent AND {_DUE}", now)
    rows = await db.write(
        f"""UPDATE outbox SET due_at = $2 WHERE {_DUE} AND (topic, subject, part) IN (
            SELECT topic, subject, part FROM outbox WHERE version > sent AND {_DUE}
            ORDER BY urgency, due_at LIMIT $3
        ) RETURNING urgency, {", ".join(Owed._fields)}""",
        *(now, until, most),
    )
    return [Owed(*row[1:]) for row in sorted(rows, key=lambda row: row[0])]


async def hold(db: Sql, owed: Owed, until: int) -> None:
    await db.write(f"UPDATE outbox SET due_at = $4 WHERE {_THIS}", *owed[:3], until)


async def doubt(db: Sql, owed: Owed, since: int | None) -> None:
    await db.write(f"UPDATE outbox SET doubt_since = $4 WHERE {_THIS}", *owed[:3], since)


async def put_off(db: Sql, owed: Owed, until: int) -> None:
    sql = f"UPDATE outbox SET due_at = $4, failures = failures + 1 WHERE {_THIS}"
    await db.write(sql, *owed[:3], until)


async def settle(db: Sql, owed: Owed, quiet_until: int) -> None:
    """The row stays until then, so that a newer version waits its turn."""
    await db.write(
        f"UPDATE outbox SET sent = $4, due_at = $5, failures = 0, doubt_since = NULL WHERE {_THIS}",
        *owed[:4],
        quiet_until,
    )


async def next_slot(db: Sql, now: int, gap: int) -> int:
    """When one request may leave. Slots are `gap` apart, over all processes."""
    ((taken_until,),) = await db.write(
        f"""{PACE.insert} ON CONFLICT (name) DO UPDATE SET next_at = CASE
            WHEN pace.next_at BETWEEN $2 - $3 AND $2 + 60000 THEN pace.next_at + $3 ELSE $2
        END RETURNING next_at""",
        *("requests", now + gap, gap),
    )
    return int(taken_until) - gap
