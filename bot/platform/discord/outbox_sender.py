"""Sending the outbox. Every post and edit that is not a reply leaves through here.

A 5xx, a 429, or error 30046 or 40003 has an item retried until it is out of date. Any other error
drops it, and tells its feature why. A post that Discord may have taken is retried with the same
nonce for 150 s, since Discord remembers one for "a few minutes", and is then dropped.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import TypeAlias

import discord
from cachetools import TTLCache

from bot.errors import DatabaseUnavailable
from bot.platform import outbox
from bot.platform.clock import Clock, from_milliseconds, unix_milliseconds
from bot.platform.database.sql import Database
from bot.platform.discord import error_codes
from bot.platform.discord.delivery import Delivery, NonceExpired, OutOfDate
from bot.platform.discord.error_codes import code_of, is_ban, retry_after, status_of
from bot.platform.discord.error_handler import DISCORD_ERRORS, describe, log_unavailable
from bot.platform.locks import keeping_lease
from bot.platform.outbox import DeliveryFailure, OutboxItem, Topic
from bot.platform.outbox_turns import MOST_PER_CHANNEL, Turns
from bot.platform.pace import Pace

log = logging.getLogger(__name__)

# This makes 40 a second. With a whole batch held up and then sent at once, it is still under 50.
REQUEST_GAP_MS = 25
BATCH = 8
BATCH_SECONDS = 0.05
LONGEST_TURN_SECONDS = 0.5
NEW_DM_GAP_MS = 1000
NEW_DM_PAUSE_SECONDS = 60
BAN_PAUSE_SECONDS = 60  # unless the answer says how long it lasts
BETWEEN_EDITS_MS = 2000
LEASE_MS = 10_000

_FAILURES_BY_CODE: dict[int | None, DeliveryFailure] = {
    error_codes.TOO_MANY_EDITS: DeliveryFailure.TEMPORARY,
    error_codes.OPENING_DMS_TOO_FAST: DeliveryFailure.TEMPORARY,
    error_codes.NOT_OUR_MESSAGE: DeliveryFailure.NOT_OUR_MESSAGE,
    error_codes.DMS_REFUSED: DeliveryFailure.DMS_REFUSED,
    error_codes.NO_SHARED_SERVER: DeliveryFailure.NO_SHARED_SERVER,
    error_codes.THREAD_ARCHIVED: DeliveryFailure.THREAD_ARCHIVED,
    error_codes.TWO_FACTOR_REQUIRED: DeliveryFailure.TWO_FACTOR,
}

Send: TypeAlias = Callable[[Delivery], Awaitable[None]]
OnFailure: TypeAlias = Callable[[OutboxItem, DeliveryFailure], Awaitable[None]]


@dataclass(frozen=True, kw_only=True)
class _TopicHandler:
    """What a feature registered for one topic."""

    send: Send
    on_failure: OnFailure | None


def _classify(error: BaseException) -> DeliveryFailure:
    if isinstance(error, NonceExpired):
        return DeliveryFailure.MAYBE_SENT
    if failure := _FAILURES_BY_CODE.get(code_of(error)):
        return failure
    status = status_of(error)
    if status >= 500 or status == 429:
        return DeliveryFailure.TEMPORARY
    if status == 403:
        return DeliveryFailure.FORBIDDEN
    return DeliveryFailure.NOT_FOUND if status == 404 else DeliveryFailure.REJECTED


class OutboxSender:
    """Takes due items from the outbox, hands each to its topic's handler, and retries failures."""

    def __init__(self, client: discord.Client, db: Database, clock: Clock) -> None:
        self._client = client
        self._db = db
        self._clock = clock
        self._requests = Pace(db, clock, name="requests", gap_ms=REQUEST_GAP_MS)
        self._new_dms = Pace(db, clock, name="new DMs", gap_ms=NEW_DM_GAP_MS)
        self.topics: dict[str, Topic] = {}
        self._handlers: dict[str, _TopicHandler] = {}
        self._turns = Turns(self.topics)
        self._starting = asyncio.Lock()
        self._banned_until = 0  # each request would prolong a ban
        self._progress_noted = TTLCache[str, bool](100, 10_000, timer=self._now)
        self.in_flight: dict[asyncio.Task[None], OutboxItem] = {}

    def register(self, topic: Topic, send: Send, on_failure: OnFailure | None = None) -> None:
        """`send` writes and sends an item of this topic, and `on_failure` is told if it fails."""
        if topic.name in self.topics:
            raise ValueError(f"Two topics are named {topic.name}")
        self.topics[topic.name] = topic
        self._handlers[topic.name] = _TopicHandler(send=send, on_failure=on_failure)

    async def is_draining(self) -> bool:
        """The health check: false while any topic is stuck."""
        try:
            return not any(each.is_stuck for each in await outbox.backlogs(self._db, self._now()))
        except DatabaseUnavailable:
            return True  # another check reports that

    async def send_due(self) -> datetime | None:
        """Start every item that is due, and say when the next is. Some may still be in flight."""
        while await self._start_batch():
            if self.in_flight:
                await asyncio.wait(
                    self.in_flight,
                    timeout=LONGEST_TURN_SECONDS,
                    return_when=asyncio.FIRST_COMPLETED,
                )
            await asyncio.sleep(BATCH_SECONDS)
        first = await outbox.first_due(self._db)
        soonest = self._clock() + timedelta(seconds=BATCH_SECONDS)
        return first and max(first, soonest, from_milliseconds(self._banned_until))

    async def wait_until_tried(self, topic: Topic, subject: int, seconds: float) -> None:
        """Send an item now, for a player who awaits the result."""
        await self._start_batch()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while await outbox.is_untried(self._db, topic, subject):
                    await asyncio.sleep(BATCH_SECONDS)

    async def _start_batch(self) -> bool:
        """Start the items whose turn it is. True if more may be due."""
        async with self._starting:
            if self._now() < self._banned_until:
                return False
            due = await outbox.due(self._db, self._now(), MOST_PER_CHANNEL)
            due = [item for item in due if item.topic in self.topics]
            any_due = bool(due)
            for _ in range(BATCH - self._requests.waiting):
                now = self._now()
                chosen = self._turns.choose(due, self.in_flight.values(), now)
                if chosen is None:
                    break
                due.remove(chosen)
                if item := await outbox.claim(self._db, chosen, now, now + LEASE_MS):
                    task = asyncio.create_task(self._process(item))
                    self.in_flight[task] = item
                    task.add_done_callback(self.in_flight.pop)
            return any_due

    def _now(self) -> int:
        return unix_milliseconds(self._clock)

    async def _process(self, item: OutboxItem) -> None:
        try:
            if error := await self._send(item):
                await self._handle_failure(item, error)
            else:
                self._turns.note_success(item)
                await self._finish(item, quiet_ms=BETWEEN_EDITS_MS)
        except OutOfDate:
            log.warning("A %s was dropped (it is out of date)", item.topic)
            with suppress(DatabaseUnavailable):
                await self._finish(item)
        except DatabaseUnavailable as error:
            log_unavailable(error)  # the lease runs out, and the item is tried again
        except Exception:
            log.exception("Could not send a %s", item.topic)
            with suppress(DatabaseUnavailable):
                await self._retry_later(item, 600)

    async def _send(self, item: OutboxItem) -> Exception | None:
        """Run the item's handler while keeping its lease, and return Discord's error if any."""
        delivery = Delivery(
            item,
            client=self._client,
            db=self._db,
            clock=self._clock,
            requests=self._requests,
            new_dms=self._new_dms,
        )
        renew = partial(self._renew_lease, item)
        try:
            # There is no timeout here: if it is cancelled while it waits out a global rate limit,
            # discord.py never sends another request. aiohttp gives each attempt its own limit.
            async with keeping_lease(timedelta(milliseconds=LEASE_MS), renew):
                await self._handlers[item.topic].send(delivery)
        except (NonceExpired, *DISCORD_ERRORS) as error:
            return error
        return None

    async def _renew_lease(self, item: OutboxItem) -> None:
        await outbox.renew_lease(self._db, item, self._now() + LEASE_MS)

    async def _finish(self, item: OutboxItem, quiet_ms: int = 0) -> None:
        await outbox.mark_sent(self._db, item, self._now() + quiet_ms)
        if item.topic not in self._progress_noted:
            self._progress_noted[item.topic] = True
            await outbox.note_progress(self._db, item.topic, self._now())

    async def _retry_later(self, item: OutboxItem, seconds: int) -> None:
        await outbox.retry_later(self._db, item, self._now() + 1000 * seconds)

    async def _handle_failure(self, item: OutboxItem, error: Exception) -> None:
        failure = _classify(error)
        why = "its fate is unknown" if failure is DeliveryFailure.MAYBE_SENT else describe(error)
        if on_failure := self._handlers[item.topic].on_failure:
            await on_failure(item, failure)
        if failure is not DeliveryFailure.TEMPORARY:
            log.warning("A %s was dropped (%s)", item.topic, why)
            await self._finish(item)
            return
        log.warning("A %s was not sent, and will be tried again (%s)", item.topic, why)
        if is_ban(error):
            self._banned_until = self._now() + 1000 * (retry_after(error) or BAN_PAUSE_SECONDS)
        if code_of(error) == error_codes.TOO_MANY_EDITS:
            seconds = min(15 * 2**item.failures, 900)
        elif code_of(error) == error_codes.OPENING_DMS_TOO_FAST:
            await self._new_dms.pause(NEW_DM_PAUSE_SECONDS)
            seconds = NEW_DM_PAUSE_SECONDS
        else:
            self._turns.note_failure(item)
            seconds = min(3 * 2**item.failures, 30)
        await self._retry_later(item, max(seconds, retry_after(error)))
