"""Sending the outbox. Every post and edit that is not a reply leaves through here."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import discord

from bot.errors import DatabaseUnavailable
from bot.platform import outbox
from bot.platform.clock import Clock, unix_milliseconds
from bot.platform.database.sql import Database
from bot.platform.discord.delivery import Delivery, NonceExpired
from bot.platform.discord.error_codes import TOO_MANY_EDITS, code_of, status_of
from bot.platform.discord.error_handler import DISCORD_ERRORS, describe, log_unavailable
from bot.platform.outbox import DeliveryFailure, OutboxItem, Topic

log = logging.getLogger(__name__)

MOST_IN_FLIGHT = 20
BETWEEN_EDITS_MS = 2000
LEASE_MS = 10_000
MOST_FAILURES = 100
# After this many failures in a row Discord is taken to be down. Items are then tried one at a
# time, because each post that is tried in an outage may or may not have been made.
OUTAGE_FAILURES = 5
STUCK_SECONDS = 120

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
    status = status_of(error)
    if status >= 500 or status == 429 or code_of(error) == TOO_MANY_EDITS:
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
        self._failures_in_a_row = 0
        self.handlers: dict[str, _TopicHandler] = {}
        self.in_flight: dict[asyncio.Task[None], float] = {}  # each with the time that it began

    def register(self, topic: Topic, send: Send, on_failure: OnFailure | None = None) -> None:
        """`send` writes and sends an item of this topic, and `on_failure` is told if it fails."""
        if topic.name in self.handlers:
            raise ValueError(f"Two topics are named {topic.name}")
        self.handlers[topic.name] = _TopicHandler(send=send, on_failure=on_failure)

    def is_stuck(self) -> bool:
        return any(time.monotonic() - since > STUCK_SECONDS for since in self.in_flight.values())

    async def send_due(self) -> None:
        """Start every item that is due. The last requests may be in flight when it returns."""
        while True:
            in_outage = self._failures_in_a_row >= OUTAGE_FAILURES
            room = (1 if in_outage else MOST_IN_FLIGHT) - len(self.in_flight)
            if room <= 0:
                await asyncio.wait(self.in_flight, return_when=asyncio.FIRST_COMPLETED)
                continue
            now = self._now()
            claimed = await outbox.claim(self._db, now, now + LEASE_MS, room)
            for item in claimed:
                task = asyncio.create_task(self._process(item))
                self.in_flight[task] = time.monotonic()
                task.add_done_callback(self.in_flight.pop)
            if in_outage or not claimed:
                return

    def _now(self) -> int:
        return unix_milliseconds(self._clock)

    async def _process(self, item: OutboxItem) -> None:
        try:
            if error := await self._send(item):
                await self._handle_failure(item, error)
            else:
                self._failures_in_a_row = 0
                await outbox.mark_sent(self._db, item, self._now() + BETWEEN_EDITS_MS)
        except DatabaseUnavailable as error:
            log_unavailable(error)  # the lease runs out, and the item is tried again
        except Exception:
            log.exception("Could not send a %s", item.topic)
            with suppress(DatabaseUnavailable):
                await self._retry_later(item, 600)

    async def _send(self, item: OutboxItem) -> Exception | None:
        """Run the item's handler while keeping its lease, and return Discord's error if any."""
        lease = asyncio.create_task(self._keep_lease(item))
        try:
            # There is no timeout here: if it is cancelled while it waits out a global rate limit,
            # discord.py never sends another request. aiohttp gives each attempt its own limit.
            await self.handlers[item.topic].send(
                Delivery(self._client, self._db, self._clock, item)
            )
        except (NonceExpired, *DISCORD_ERRORS) as error:
            return error
        finally:
            lease.cancel()
        return None

    async def _keep_lease(self, item: OutboxItem) -> None:
        while True:
            await asyncio.sleep(LEASE_MS / 1000 / 3)
            with suppress(DatabaseUnavailable):
                await outbox.renew_lease(self._db, item, self._now() + LEASE_MS)

    async def _retry_later(self, item: OutboxItem, seconds: int) -> None:
        if item.failures >= MOST_FAILURES:
            await outbox.mark_sent(self._db, item, self._now())
        else:
            await outbox.retry_later(self._db, item, self._now() + 1000 * seconds)

    async def _handle_failure(self, item: OutboxItem, error: Exception) -> None:
        failure = _classify(error)
        why = "its fate is unknown" if failure is DeliveryFailure.MAYBE_SENT else describe(error)
        if on_failure := self.handlers[item.topic].on_failure:
            await on_failure(item, failure)
        if failure is not DeliveryFailure.TEMPORARY:
            log.warning("A %s was dropped (%s)", item.topic, why)
            await outbox.mark_sent(self._db, item, self._now())
            return
        log.warning("A %s was not sent, and will be tried again (%s)", item.topic, why)
        if code_of(error) == TOO_MANY_EDITS:
            await self._retry_later(item, min(15 * 2**item.failures, 900))
        else:
            self._failures_in_a_row += 1
            await self._retry_later(item, min(3 * 2**item.failures, 30))
