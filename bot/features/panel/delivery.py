"""Posting and editing a panel."""

from contextlib import suppress

import discord

from bot.features.panel.service import Panels
from bot.features.panel.views import post
from bot.game.delivery.server_languages import ServerLanguages
from bot.platform.discord.delivery import Delivery
from bot.platform.discord.error_codes import THREAD_ARCHIVED


async def update_panel(panels: Panels, languages: ServerLanguages, delivery: Delivery) -> None:
    panel = await panels.due(delivery.item.subject)
    if panel is None:
        return
    await languages.use_language_of(panel.server)
    content = await panels.content(panel.server)
    if panel.message:
        try:
            await delivery.edit(panel.channel, panel.message, post(content))
        except discord.HTTPException as error:
            # Deleting the panel is how an admin turns it off, and a post would reopen an archived
            # thread. So it is posted again only when an admin has just asked.
            if not (panel.asked and (error.status == 404 or error.code == THREAD_ARCHIVED)):
                raise
        else:
            await panels.note_shown(panel, panel.message, content)
            return
    message_id = await delivery.post(panel.channel, post(content))
    await panels.note_shown(panel, message_id, content)
    if panel.message:
        with suppress(discord.HTTPException):
            await delivery.delete(panel.channel, panel.message)


async def delete_panel(delivery: Delivery) -> None:
    with suppress(discord.NotFound):
        await delivery.delete(delivery.item.destination, delivery.item.subject)
