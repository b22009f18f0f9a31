"""Making a server's daily post, and editing it."""

from contextlib import suppress
from functools import partial

import discord

from bot.features.recap.model import DailyPost
from bot.features.recap.service.content import PostContents
from bot.features.recap.service.schedule import Recaps
from bot.features.recap.views import post
from bot.game.delivery.server_languages import ServerLanguages
from bot.platform.discord.delivery import Delivery
from bot.text.language import current_language


class DailyPostSender:
    """Sends the outbox's items for daily posts. An item's part is the day that its post recaps."""

    def __init__(self, recaps: Recaps, contents: PostContents, languages: ServerLanguages) -> None:
        self._recaps = recaps
        self._contents = contents
        self._languages = languages

    async def _content(self, delivery: Delivery) -> DailyPost:
        server = delivery.item.subject
        await self._languages.use_language_of(server)
        is_member = partial(delivery.member, server)
        language = current_language().code
        return await self._contents.post(server, delivery.item.part + 1, is_member, language)

    async def post(self, delivery: Delivery) -> None:
        """Make the date's one post. Only an admin's Post here replaces an earlier one."""
        server = delivery.item.subject
        schedule = await self._recaps.wanted(server, delivery.item.part)
        earlier = await self._recaps.posted(server, delivery.item.part)
        if schedule is None or schedule.channel is None or (earlier and not schedule.asked):
            return
        channel = schedule.channel
        content = await self._content(delivery)
        if not (schedule.asked or content.yesterday or content.finishers):
            await self._recaps.wait_for_a_try(server, delivery.item.part)
            return
        if earlier and earlier.channel == channel:
            with suppress(discord.NotFound):
                await delivery.edit(channel, earlier.message, post(content))
                await self._recaps.note_posted(server, channel, earlier.message, content)
                return
        message = await delivery.post(channel, post(content))
        await self._recaps.note_posted(server, channel, message, content)
        if earlier and earlier.channel != channel:
            with suppress(discord.HTTPException):
                await delivery.delete(earlier.channel, earlier.message)

    async def edit(self, delivery: Delivery) -> None:
        """Edit the post, if it would now read differently."""
        if posted := await self._recaps.posted(delivery.item.subject, delivery.item.part):
            content = await self._content(delivery)
            if content.digest() != posted.digest:
                await delivery.edit(posted.channel, posted.message, post(content))
                await self._recaps.note_edited(posted, content)
