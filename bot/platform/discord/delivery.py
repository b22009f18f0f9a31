"""The requests that a feature can make while it sends one item from the outbox."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from datetime import timedelta
from hashlib import blake2s
from typing import Any, TypeVar

import aiohttp
import discord
from discord.webhook.async_ import async_context

from bot.platform import outbox
from bot.platform.clock import Clock, from_milliseconds, unix_milliseconds
from bot.platform.database.sql import Database
from bot.platform.discord import error_codes, replies
from bot.platform.discord.error_handler import DISCORD_ERRORS
from bot.platform.discord.messages import Message
from bot.platform.pace import Pace

T = TypeVar("T")

# Discord remembers a nonce for "a few minutes".
NONCE_LIFETIME_MS = 150_000


class NonceExpired(Exception):
    """The post may have been made, and Discord would no longer recognise a retry as one."""


class OutOfDate(Exception):
    """The item is no longer worth sending."""


# discord.py retries a request by itself, and raises only the error of its last attempt.
_attempts: ContextVar[list[object] | None] = ContextVar("attempts", default=None)


def note_attempts(trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    """Have a session tell a post how each of its attempts ended."""

    def note(outcome: object) -> None:
        if (attempts := _attempts.get()) is not None:
            attempts.append(outcome)

    async def answered(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        note(end.response)

    async def failed(_: object, __: object, end: aiohttp.TraceRequestExceptionParams) -> None:
        note(end.exception)

    trace.on_request_end.append(answered)
    trace.on_request_exception.append(failed)
    return trace


def _was_surely_not_posted(outcome: object) -> bool:
    """`outcome` is an answer or an error."""
    never_connected = isinstance(outcome, aiohttp.ClientConnectorError)
    status = error_codes.status_of(outcome)
    return never_connected or 400 <= status < 500 or status == 503


async def fetch_member(client: discord.Client, server: int, user: int) -> dict[str, Any] | None:
    """A server's member as Discord describes them, or None if they have left."""
    try:
        return dict(await client.http.get_member(server, user))
    except discord.NotFound as error:
        if error.code in (error_codes.UNKNOWN_MEMBER, error_codes.UNKNOWN_USER):
            return None
        raise


class Delivery:
    """One attempt to send an outbox item. Its requests are paced over all processes."""

    def __init__(
        self,
        item: outbox.OutboxItem,
        *,
        client: discord.Client,
        db: Database,
        clock: Clock,
        requests: Pace,
        new_dms: Pace,
    ) -> None:
        self.client = client
        self.item = item
        self.db = db
        self._clock = clock
        self._requests = requests
        self._new_dms = new_dms

    def expire_after(self, longest: timedelta) -> None:
        """Drop the item if it has been waiting for longer than this."""
        if self._clock() - from_milliseconds(self.item.waiting_since) > longest:
            raise OutOfDate

    async def call(self, request: Callable[[], Awaitable[T]]) -> T:
        """Make any request that does no harm if it is repeated."""
        await self._requests.wait()
        return await request()

    async def member(self, server: int, user: int) -> dict[str, Any] | None:
        return await self.call(lambda: fetch_member(self.client, server, user))

    async def open_dm(self, user: int) -> int:
        """Open a DM channel and return its id. Keep that, since Discord allows few openings."""
        await self._new_dms.wait()
        return (await self.call(lambda: self.client.create_dm(discord.Object(user)))).id

    async def delete(self, channel: int, message_id: int) -> None:
        posted = self.client.get_partial_messageable(channel).get_partial_message(message_id)
        await self.call(posted.delete)

    async def edit(self, channel: int, message_id: int, message: Message) -> None:
        """Edit a post with the bot's own token."""
        posted = self.client.get_partial_messageable(channel).get_partial_message(message_id)
        await self.call(lambda: posted.edit(**replies.for_editing(message)))

    async def edit_with_token(self, token: str, follow_up: int | None, message: Message) -> None:
        """Edit an interaction's answer or follow-up. That needs no permission in the channel."""
        hook = discord.Webhook.partial(self.client.application_id or 0, token, client=self.client)
        if follow_up:
            await self.call(lambda: hook.edit_message(follow_up, **replies.for_editing(message)))
            return
        # discord.py offers this only on an Interaction, which does not outlast a restart.
        body = discord.http.handle_message_parameters(
            **replies.for_editing(message), allowed_mentions=self.client.allowed_mentions
        ).payload
        edit = async_context.get().edit_original_interaction_response
        await self.call(lambda: edit(hook.id, token, session=hook.session, payload=body))

    async def post(self, channel: int, message: Message, reply_to: int | None = None) -> int:
        """Post a message at most once, however often this item is retried, and return its id."""
        await self._requests.wait()
        item = self.item
        now = unix_milliseconds(self._clock)
        if item.maybe_sent_at is None:
            await outbox.mark_maybe_sent(self.db, item, now)
        elif now - item.maybe_sent_at > NONCE_LIFETIME_MS:
            raise NonceExpired
        # A later request for the same item needs a new nonce, or Discord takes it for a retry.
        identity = repr(
            (item.topic, item.subject, item.part, channel, item.sent, item.waiting_since)
        )
        nonce = blake2s(identity.encode(), digest_size=12).hexdigest()
        # The channel is named by id, because its server may be on another process's shard.
        target = self.client.get_partial_messageable(channel)
        content = replies.for_sending(message)
        if reply_to:
            content["reference"] = discord.MessageReference(
                message_id=reply_to, channel_id=channel, fail_if_not_exists=False
            )
        attempts: list[object] = []
        _attempts.set(attempts)
        try:
            return (await target.send(nonce=nonce, **content)).id
        except DISCORD_ERRORS as error:
            if item.maybe_sent_at is None and all(map(_was_surely_not_posted, [*attempts, error])):
                await outbox.mark_maybe_sent(self.db, item, None)
            raise
