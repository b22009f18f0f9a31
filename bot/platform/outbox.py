"""The queue of posts and edits to send. It is stored, so it outlasts a stop or a crash.

A feature enqueues an item in the transaction that makes it necessary. The item holds no text: its
message is written from the latest state when it is sent, so enqueueing it twice sends it once.
Times here are Unix milliseconds.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from bot.platform.database.sql import Sql, Transaction
from bot.platform.database.tables import StoredTable

OUTBOX = StoredTable(
    name="outbox",
    key=("topic", "subject", "part"),
    other_columns=("server", "urgency", "version", "sent", "due_at", "failures", "doubt_since"),
    player_columns=(),
)
PACE = StoredTable(name="pace", key=("name",), other_columns=("next_at",), player_columns=())
TABLES = (OUTBOX, PACE)

# Nothing is delayed this long, so a later time was written by a clock that was wrong.
_LONGEST_DELAY = 3_600_000
_IS_DUE = f"(due_at <= $1 OR due_at > $1 + {_LONGEST_DELAY})"
_ENQUEUE = f"""{OUTBOX.insert_sql} ON CONFLICT (topic, subject, part)
    DO UPDATE SET version = outbox.version + 1"""


class Urgency(IntEnum):
    """Which items are sent first. The numbers are stored."""

    LIVE = 0  # people are watching the post change
    SOON = 1
    SOMETIME = 2


@dataclass(frozen=True, kw_only=True)
class Topic:
    """One kind of item, such as a recap or a race's update."""

    name: str  # as stored
    urgency: Urgency


class DeliveryFailure(Enum):
    """Why an item was not sent. Only a temporary failure is retried."""

    FORBIDDEN = auto()
    NOT_FOUND = auto()
    REJECTED = auto()
    TEMPORARY = auto()
    MAYBE_SENT = auto()  # it may have been posted, and a retry could now post it twice


@dataclass(frozen=True, kw_only=True)
class OutboxItem:
    """One queued post or edit. Its topic says what `subject` and `part` mean."""

    topic: str
    subject: int  # what it is about, such as a server or a race
    part: int  # tells apart items with one subject, such as the days of a server's recaps
    server: int | None
    version: int  # rises each time that it is enqueued
    failures: int
    maybe_sent_at: int | None  # when Discord may have taken the post without telling us

    @property
    def key(self) -> dict[str, object]:
        return {"topic": self.topic, "subject": self.subject, "part": self.part}


def _new_row(topic: Topic, subject: int, part: int, server: int | None) -> tuple[object, ...]:
    key = {"topic": topic.name, "subject": subject, "part": part}
    unsent = {"version": 1, "sent": 0, "due_at": 0, "failures": 0, "doubt_since": None}
    return OUTBOX.values({**key, "server": server, "urgency": topic.urgency, **unsent})


async def enqueue(
    db: Sql, topic: Topic, subject: int, *, part: int = 0, server: int | None = None
) -> None:
    """Queue an item. Giving its `server` lets it be cancelled if the bot is removed from there."""
    await db.write(_ENQUEUE, *_new_row(topic, subject, part, server))


async def enqueue_each(tx: Transaction, topic: Topic, servers: Mapping[int, int | None]) -> None:
    """Queue an item for each subject in `servers`, which maps it to its server."""
    # Every transaction writes in the same order, so that two of them cannot deadlock.
    rows = [_new_row(topic, subject, 0, servers[subject]) for subject in sorted(servers)]
    await tx.write_many(_ENQUEUE, rows)


async def cancel_for_server(db: Sql, server: int) -> None:
    await OUTBOX.delete(db, server=server)


async def claim(db: Sql, now: int, lease_until: int, most: int) -> list[OutboxItem]:
    """Take the most urgent items that are due. No other process gets them during the lease."""
    if not await db.read(f"SELECT 1 FROM outbox WHERE {_IS_DUE} LIMIT 1", now):
        return []
    await db.write(f"DELETE FROM outbox WHERE version = sent AND {_IS_DUE}", now)
    rows = await db.write(
        f"""UPDATE outbox SET due_at = $2 WHERE {_IS_DUE} AND (topic, subject, part) IN (
            SELECT topic, subject, part FROM outbox WHERE version > sent AND {_IS_DUE}
            ORDER BY urgency, due_at LIMIT $3
        ) RETURNING *""",
        now,
        lease_until,
        most,
    )
    return [
        OutboxItem(
            topic=row["topic"],
            subject=row["subject"],
            part=row["part"],
            server=row["server"],
            version=row["version"],
            failures=row["failures"],
            maybe_sent_at=row["doubt_since"],
        )
        for row in sorted(rows, key=lambda row: row["urgency"])
    ]


async def renew_lease(db: Sql, item: OutboxItem, until: int) -> None:
    await OUTBOX.update(db, item.key, due_at=until)


async def mark_maybe_sent(db: Sql, item: OutboxItem, at: int | None) -> None:
    """Record that a post is about to be tried, or with None that Discord surely did not take it."""
    await OUTBOX.update(db, item.key, doubt_since=at)


async def retry_later(db: Sql, item: OutboxItem, at: int) -> None:
    await OUTBOX.update(db, item.key, due_at=at, failures=item.failures + 1)


async def mark_sent(db: Sql, item: OutboxItem, quiet_until: int) -> None:
    """Finish with this version of the item. A newer one is not sent before `quiet_until`."""
    await OUTBOX.update(
        db, item.key, sent=item.version, due_at=quiet_until, failures=0, doubt_since=None
    )


async def next_slot(db: Sql, now: int, gap: int) -> int:
    """Reserve the time at which one request may leave. They are `gap` apart, over all processes."""
    ((taken_until,),) = await db.write(
        """INSERT INTO pace (name, next_at) VALUES ('requests', $1)
        ON CONFLICT (name) DO UPDATE SET next_at = CASE
            WHEN pace.next_at BETWEEN $1 - $2 AND $1 + 60000 THEN pace.next_at + $2 ELSE $1
        END RETURNING next_at""",
        now + gap,
        gap,
    )
    return int(taken_until) - gap
