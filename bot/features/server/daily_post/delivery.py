"""Making a server's daily post, and editing it."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.features.server.daily_post import store
from bot.features.server.daily_post.model import DailyPost
from bot.features.server.daily_post.service import DailyPosts, PostContents
from bot.features.server.daily_post.views import post
from bot.game.delivery.server_languages import ServerLanguages
from bot.platform.clock import Clock, unix_seconds
from bot.platform.discord.delivery import Delivery, OutOfDate
from bot.platform.discord.error_codes import NOT_OUR_MESSAGE
from bot.text.language import current_language


@dataclass
class DailyPostSender:
    """Sends the outbox's items for daily posts. An item's part is its post's day."""

    _posts: DailyPosts
    _contents: PostContents
    _languages: ServerLanguages
    _clock: Clock

    async def _content(self, delivery: Delivery) -> DailyPost:
        server = delivery.item.subject
        await self._languages.use_language_of(server)
        return await self._contents.post(server, delivery.item.part, current_language().code)

    async def post(self, delivery: Delivery) -> None:
        """Make the date's one post. Only an admin's Post here replaces an earlier one."""
        server = delivery.item.subject
        if await self._posts.is_out_of_date(server, delivery.item.part):
            raise OutOfDate
        schedule = await store.load(delivery.db, server)
        earlier = await store.find_post(delivery.db, server, delivery.item.part)
        if schedule.channel is None or (earlier and not schedule.asked):
            return
        channel = schedule.channel
        content = await self._content(delivery)
        if not (schedule.asked or content.yesterday or content.finishers):
            await self._posts.wait_for_a_try(server, delivery.item.part)
            return
        if earlier and earlier.channel == channel:
            try:
                await delivery.edit(channel, earlier.message, post(content))
            except discord.HTTPException as error:
                if error.status != 404 and error.code != NOT_OUR_MESSAGE:
                    raise
            else:
                await self._posts.note_posted(server, channel, earlier.message, content)
                return
        message = await delivery.post(channel, post(content))
        await self._posts.note_posted(server, channel, message, content)
        if earlier and earlier.channel != channel:
            with suppress(discord.HTTPException):
                await delivery.delete(earlier.channel, earlier.message)

    async def edit(self, delivery: Delivery) -> None:
        """Edit the post, if it would now read differently."""
        if posted := await store.find_post(delivery.db, delivery.item.subject, delivery.item.part):
            content = await self._content(delivery)
            if content.digest() != posted.digest:
                await delivery.edit(posted.channel, posted.message, post(content))
                now = unix_seconds(self._clock)
                await store.note_edited(delivery.db, posted, content.digest(), now)
