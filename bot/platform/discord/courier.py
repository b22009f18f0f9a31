"""The one way out for every post and edit that is not a reply."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import blake2s
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord
from discord.webhook.async_ import async_context

from bot.errors import DatabaseUnavailable
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.discord import replies
from bot.platform.discord.boundary import DISCORD_FAULTS, describe, log_unavailable
from bot.platform.discord.messages import Message
from bot.platform.outbox import Owed, Setback, Topic

log = logging.getLogger(__name__)

T = TypeVar("T")

# Times are milliseconds. Even if all those in flight bunch up, a second stays within Discord's 50.
GAP = 34
IN_FLIGHT = 20
BETWEEN_EDITS = 2000
LEASE = 10_000
# Discord remembers a nonce for "a few minutes".
NONCE_LASTS = 150_000
MOST_FAILURES = 100
# After this many failures in a row Discord is down, and each further try puts a post in doubt.
OUTAGE = 5
STUCK_SECONDS = 120
_TOO_MANY_EDITS = 30046
_UNKNOWN_PERSON = (10007, 10013)


class _NonceExpired(Exception):
    pass


class Errand:
    """One owed item on its way out. Each of its requests waits for a slot."""

    def __init__(self, client: discord.Client, db: Database, clock: Clock, owed: Owed) -> None:
        self._client, self._db, self._clock, self._owed = client, db, clock, owed
        self.subject, self.part, self.server = owed.subject, owed.part, owed.server

    async def _wait_for_slot(self) -> None:
        now = _milliseconds(self._clock)
        await asyncio.sleep((await outbox.next_slot(self._db, now, GAP) - now) / 1000)

    async def call(self, request: Callable[[], Awaitable[T]]) -> T:
        """For a request that does no harm if it is repeated."""
        await self._wait_for_slot()
        return await request()

    async def member(self, server: int, user: int) -> dict[str, Any] | None:
        """As Discord describes them. None if they have left."""
        try:
            return dict(await self.call(lambda: self._client.http.get_member(server, user)))
        except discord.NotFound as error:
            if error.code in _UNKNOWN_PERSON:
                return None
            raise

    async def edit(self, channel: int, message_id: int, message: Message) -> None:
        posted = self._client.get_partial_messageable(channel).get_partial_message(message_id)
        await self.call(lambda: posted.edit(**replies.for_editing(message)))

    async def edit_through(self, token: str, follow_up: int | None, message: Message) -> None:
        """An interaction's answer, or one of its follow-ups. It needs no right to the channel."""
        hook = discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)
        if follow_up:
            await self.call(lambda: hook.edit_message(follow_up, **replies.for_editing(message)))
            return
        # discord.py offers this only on an Interaction, which does not outlast a restart.
        body = discord.http.handle_message_parameters(
            **replies.for_editing(message), allowed_mentions=self._client.allowed_mentions
        ).payload
        edit = async_context.get().edit_original_interaction_response
        await self.call(lambda: edit(hook.id, token, session=hook.session, payload=body))

    async def post(self, channel: int, message: Message, occasion: int = 0) -> int:
        """By id, because the channel's server may be on another process's shard.

        `occasion` tells apart two posts of one subject, which Discord would take for a retry.
        """
        await self._wait_for_slot()
        owed, now = self._owed, _milliseconds(self._clock)
        if owed.doubt_since is None:
            await outbox.doubt(self._db, owed, now)
        elif abs(now - owed.doubt_since) > NONCE_LASTS:
            raise _NonceExpired
        nonce = blake2s(repr((*owed[:3], occasion)).encode(), digest_size=12).hexdigest()
        try:
            target = self._client.get_partial_messageable(channel)
            return (await target.send(nonce=nonce, **replies.for_sending(message))).id
        except DISCORD_FAULTS as error:
            untaken = isinstance(error, aiohttp.ClientConnectorError) or _status(error) in (
                429,
                503,
            )
            if untaken and owed.doubt_since is None:
                await outbox.doubt(self._db, owed, None)
            raise


async def _ignore(subject: int, part: int, setback: Setback) -> None:
    pass


class Route(NamedTuple):
    deliver: Callable[[Errand], Awaitable[None]]
    # Hears the subject and part of an item that was dropped, or is failing.
    set_back: Callable[[int, int, Setback], Awaitable[None]] = _ignore


def _milliseconds(clock: Clock) -> int:
    return int(clock().timestamp() * 1000)


def _status(error: BaseException) -> int:
    return getattr(error, "status", 500)


def _setback(error: BaseException) -> Setback:
    if isinstance(error, _NonceExpired):
        return Setback.UNKNOWN
    if _status(error) >= 500 or _status(error) == 429 or _edits_capped(error):
        return Setback.FAILING
    return {403: Setback.FORBIDDEN, 404: Setback.GONE}.get(_status(error), Setback.REFUSED)


def _edits_capped(error: BaseException) -> bool:
    return getattr(error, "code", None) == _TOO_MANY_EDITS


class Courier:
    def __init__(self, client: discord.Client, db: Database, clock: Clock) -> None:
        self._client, self._db, self._clock = client, db, clock
        self._routes: dict[str, Route] = {}
        self._failures_in_a_row = 0
        self.in_flight: dict[asyncio.Task[None], float] = {}  # and since when

    def serve(self, topic: Topic, route: Route) -> None:
        self._routes[topic.name] = route

    def is_stuck(self) -> bool:
        return any(time.monotonic() - since > STUCK_SECONDS for since in self.in_flight.values())

    async def send_due(self) -> None:
        """Returns once nothing more is due. The last requests may still be in flight."""
        while True:
            down = self._failures_in_a_row >= OUTAGE
            if (room := (1 if down else IN_FLIGHT) - len(self.in_flight)) <= 0:
                await asyncio.wait(self.in_flight, return_when=asyncio.FIRST_COMPLETED)
                continue
            now = _milliseconds(self._clock)
            claimed = await outbox.claim(self._db, now, now + LEASE, room)
            for owed in claimed:
                self.in_flight[task := asyncio.create_task(self._run(owed))] = time.monotonic()
                task.add_done_callback(self.in_flight.pop)
            if down or not claimed:
                return

    async def _keep_lease(self, owed: Owed) -> None:
        while True:
            await asyncio.sleep(LEASE / 3000)
            with suppress(DatabaseUnavailable):
                await outbox.hold(self._db, owed, _milliseconds(self._clock) + LEASE)

    async def _deliver(self, owed: Owed) -> Exception | None:
        lease = asyncio.create_task(self._keep_lease(owed))
        try:
            # With no timeout round it: cancelled while it waits out a global rate limit,
            # discord.py never sends another request. aiohttp gives each attempt its own limit.
            await self._routes[owed.topic].deliver(
                Errand(self._client, self._db, self._clock, owed)
            )
        except (_NonceExpired, *DISCORD_FAULTS) as error:
            return error
        finally:
            lease.cancel()
        return None

    async def _run(self, owed: Owed) -> None:
        try:
            if error := await self._deliver(owed):
                await self._set_back(owed, error)
            else:
                self._failures_in_a_row = 0
                await outbox.settle(self._db, owed, _milliseconds(self._clock) + BETWEEN_EDITS)
        except DatabaseUnavailable as error:
            log_unavailable(error)  # the lease runs out, and it is tried again
        except Exception:
            log.exception("Could not send a %s", owed.topic)
            with suppress(DatabaseUnavailable):
                await self._put_off(owed, 600)

    async def _put_off(self, owed: Owed, seconds: int) -> None:
        now = _milliseconds(self._clock)
        if owed.failures >= MOST_FAILURES:
            await outbox.settle(self._db, owed, now)
        else:
            await outbox.put_off(self._db, owed, now + 1000 * seconds)

    async def _set_back(self, owed: Owed, error: Exception) -> None:
        setback = _setback(error)
        why = "its fate is unknown" if setback is Setback.UNKNOWN else describe(error)
        await self._routes[owed.topic].set_back(owed.subject, owed.part, setback)
        if setback is not Setback.FAILING:
            log.warning("A %s was dropped (%s)", owed.topic, why)
            await outbox.settle(self._db, owed, _milliseconds(self._clock))
            return
        log.warning("A %s was not sent, and will be tried again (%s)", owed.topic, why)
        self._failures_in_a_row += not _edits_capped(error)
        first, longest = (15, 900) if _edits_capped(error) else (3, 30)
        await self._put_off(owed, min(first * 2**owed.failures, longest))
