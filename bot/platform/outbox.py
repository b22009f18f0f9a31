"""The queue of posts and edits to send. It is stored, so it outlasts a stop or a crash.

A feature enqueues an item in the transaction that makes it necessary. The item holds no text: its
message is written from the latest state when it is sent, so enqueueing it twice sends it once.
Times here are Unix milliseconds.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, IntEnum, auto

from bot.platform import installation
from bot.platform.clock import from_milliseconds
from bot.platform.database.sql import Row, Sql, Transaction
from bot.platform.database.tables import StoredTable, as_record
from bot.platform.failures import REPORTED_AFTER

OUTBOX = StoredTable(
    name="outbox",
    key=("topic", "subject", "part"),
    other_columns=(
        *("server", "channel", "urgency", "version", "sent"),
        *("due_at", "waiting_since", "failures", "doubt_since"),
    ),
    player_columns=(),
)

SENDING = "send the outbox"  # the dispatcher's task
# An item's channel, if it is a DM whose channel has yet to be opened.
NEW_DM = 0
# A topic is stuck once it has had items waiting, and has finished none, for this long. It is
# also stuck while one of its items has been failing for as long as other work may.
STUCK_MS = 120_000

_ENQUEUE = f"""{OUTBOX.insert_sql} ON CONFLICT (topic, subject, part)
    DO UPDATE SET version = outbox.version + 1, channel = excluded.channel"""


class Urgency(IntEnum):
    """How soon a topic's items should leave. The numbers are stored."""

    LIVE = 0  # people are watching the post change
    SOON = 1
    SOMETIME = 2


@dataclass(frozen=True, kw_only=True)
class Topic:
    """One kind of item, such as a daily post or a race's update."""

    name: str  # as stored
    urgency: Urgency
    makes_posts: bool = False  # unlike an edit, a post cannot safely be retried for long


class DeliveryFailure(Enum):
    """Why an item was not sent. Only a temporary failure is retried."""

    FORBIDDEN = auto()
    NOT_FOUND = auto()
    NOT_OUR_MESSAGE = auto()  # it was posted under another application's token
    REJECTED = auto()
    TEMPORARY = auto()
    MAYBE_SENT = auto()  # it may have been posted, and a retry could now post it twice
    THREAD_ARCHIVED = auto()
    TWO_FACTOR = auto()  # the server requires it, and the bot's owner does not have it
    DMS_REFUSED = auto()
    NO_SHARED_SERVER = auto()

    @property
    def is_lasting(self) -> bool:
        """Whether later items for the same message would fail too."""
        return self not in (DeliveryFailure.TEMPORARY, DeliveryFailure.THREAD_ARCHIVED)


@dataclass(frozen=True, kw_only=True)
class OutboxItem:
    """One queued post or edit. Its topic says what `subject` and `part` mean."""

    topic: str
    subject: int  # what it is about, such as a server or a race
    part: int  # tells apart items with one subject, such as the days of a server's posts
    server: int | None
    channel: int | None
    version: int  # rises each time that it is enqueued
    sent: int  # the latest version that is finished with
    waiting_since: int
    failures: int
    maybe_sent_at: int | None  # when Discord may have taken the post without telling us

    @property
    def key(self) -> dict[str, object]:
        return {"topic": self.topic, "subject": self.subject, "part": self.part}

    @property
    def destination(self) -> int:
        """Its channel if that is known, or else the nearest thing."""
        return (self.server or self.subject) if self.channel is None else self.channel


@dataclass(frozen=True, kw_only=True)
class NewItem:
    """What `enqueue` takes, as one value."""

    subject: int
    part: int = 0
    server: int | None = None
    channel: int | None = None


@dataclass(frozen=True, kw_only=True)
class Backlog:
    """The unsent items of one topic."""

    topic: str
    items: int
    waiting_since: int
    is_stuck: bool


def _item(row: Row) -> OutboxItem:
    return as_record(OutboxItem, dict(row, maybe_sent_at=row["doubt_since"]))


def _new_row(topic: Topic, item: NewItem) -> tuple[object, ...]:
    unsent = {"version": 1, "sent": 0, "due_at": 0, "failures": 0}
    untried = {"waiting_since": None, "doubt_since": None}
    return OUTBOX.values(
        {"topic": topic.name, "urgency": topic.urgency, **vars(item), **unsent, **untried}
    )


async def enqueue(
    db: Sql,
    topic: Topic,
    subject: int,
    *,
    part: int = 0,
    server: int | None = None,
    channel: int | None = None,
) -> None:
    """Queue an item.

    Items take turns by `server` and `channel`. A server's are cancelled if it removes the bot.
    """
    item = NewItem(subject=subject, part=part, server=server, channel=channel)
    await db.write(_ENQUEUE, *_new_row(topic, item))
    db.wake(SENDING)


async def enqueue_each(tx: Transaction, topic: Topic, items: Iterable[NewItem]) -> None:
    # Every transaction writes in the same order, so that two of them cannot deadlock.
    in_order = sorted(items, key=lambda item: item.subject)
    await tx.write_many(_ENQUEUE, [_new_row(topic, item) for item in in_order])
    tx.wake(SENDING)


async def cancel_for_server(db: Sql, server: int) -> None:
    await OUTBOX.delete(db, server=server)


async def due(db: Sql, now: int, most_per_channel: int) -> list[OutboxItem]:
    """The next items of each topic, in order: its servers take turns, the longest waiting first."""
    topics = await db.read_heavy("SELECT DISTINCT topic FROM outbox WHERE due_at <= $1", now)
    if not topics:
        return []
    await db.write("DELETE FROM outbox WHERE version = sent AND due_at <= $1", now)
    await db.write(
        """UPDATE outbox SET waiting_since = $1
        WHERE version > sent AND due_at <= $1 AND waiting_since IS NULL""",
        now,
    )
    items: list[OutboxItem] = []
    for (topic,) in topics:
        rows = await db.read_heavy(
            """SELECT * FROM (
                SELECT *,
                    ROW_NUMBER() OVER (
                        PARTITION BY COALESCE(channel, server, subject)
                        ORDER BY failures, waiting_since
                    ) AS in_channel,
                    ROW_NUMBER() OVER (
                        PARTITION BY COALESCE(server, channel, subject)
                        ORDER BY failures, waiting_since
                    ) AS in_server
                FROM outbox WHERE due_at <= $1 AND topic = $2 AND waiting_since IS NOT NULL
            ) AS numbered WHERE in_channel <= $3
            ORDER BY in_server, failures, waiting_since LIMIT 200""",
            now,
            topic,
            most_per_channel,
        )
        items += map(_item, rows)
    return items


async def first_due(db: Sql) -> datetime | None:
    ((first,),) = await db.read("SELECT MIN(due_at) FROM outbox")
    return None if first is None else from_milliseconds(first)


async def claim(db: Sql, item: OutboxItem, now: int, lease_until: int) -> OutboxItem | None:
    """Take a due item, unless another process has. No other gets it during the lease."""
    rows = await db.write(
        """UPDATE outbox SET due_at = $2 WHERE due_at <= $1 AND waiting_since IS NOT NULL
        AND topic = $3 AND subject = $4 AND part = $5 RETURNING *""",
        now,
        lease_until,
        item.topic,
        item.subject,
        item.part,
    )
    return _item(rows[0]) if rows else None


async def is_untried(db: Sql, topic: Topic, subject: int) -> bool:
    """Whether an item about this subject is still waiting for the result of its first attempt."""
    sql = """SELECT 1 FROM outbox
        WHERE topic = $1 AND subject = $2 AND version > sent AND failures = 0"""
    return bool(await db.read(sql, topic.name, subject))


async def renew_lease(db: Sql, item: OutboxItem, until: int) -> None:
    await OUTBOX.update(db, item.key, due_at=until)


async def mark_maybe_sent(db: Sql, item: OutboxItem, at: int | None) -> None:
    """Record that a post is about to be tried, or with None that Discord surely did not take it."""
    await OUTBOX.update(db, item.key, doubt_since=at)


async def retry_later(db: Sql, item: OutboxItem, at: int) -> None:
    await OUTBOX.update(db, item.key, due_at=at, failures=item.failures + 1)
    db.wake(SENDING, from_milliseconds(at))


async def mark_sent(db: Sql, item: OutboxItem, quiet_until: int) -> None:
    """Finish with this version of the item. A newer one is not sent before `quiet_until`."""
    await OUTBOX.update(
        db,
        item.key,
        sent=item.version,
        due_at=quiet_until,
        waiting_since=None,
        failures=0,
        doubt_since=None,
    )
    db.wake(SENDING, from_milliseconds(quiet_until))


async def note_progress(db: Sql, topic: str, now: int) -> None:
    """Record that one of the topic's items was finished, which shows that it is not stuck."""
    await installation.set_fact(db, f"finished a {topic} at", str(now))


async def backlogs(db: Sql, now: int) -> list[Backlog]:
    found = []
    for row in await db.read(
        """SELECT topic, COUNT(*) AS items, MIN(waiting_since) AS waiting_since,
            MIN(CASE WHEN failures > 0 THEN waiting_since END) AS failing_since
        FROM outbox WHERE waiting_since IS NOT NULL GROUP BY topic ORDER BY topic"""
    ):
        finished_at = int(await installation.fact(db, f"finished a {row['topic']} at") or 0)
        is_stalled = now - max(row["waiting_since"], finished_at) > STUCK_MS
        failing_for = timedelta(milliseconds=now - (row["failing_since"] or now))
        found.append(
            Backlog(
                topic=row["topic"],
                items=row["items"],
                waiting_since=row["waiting_since"],
                is_stuck=is_stalled or failing_for >= REPORTED_AFTER,
            )
        )
    return found
