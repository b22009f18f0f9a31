"""Posting and editing a panel."""

import discord

from bot.features.panel.service import Panels
from bot.features.panel.views import post
from bot.game.delivery.server_languages import ServerLanguages
from bot.platform.discord.delivery import Delivery


async def update_panel(panels: Panels, languages: ServerLanguages, delivery: Delivery) -> None:
    panel = await panels.due(delivery.item.subject)
    if panel is None:
        return
    await languages.use_language_of(panel.server)
    content = await panels.content(panel.server)
    message_id = panel.message
    if message_id:
        try:
            await delivery.edit(panel.channel, message_id, post(content))
        except discord.NotFound:
            if not panel.asked:  # deleting the panel is how an admin turns it off
                raise
            message_id = None
    if message_id is None:
        occasion = panel.message or panel.channel
        message_id = await delivery.post(panel.channel, post(content), occasion)
    await panels.note_shown(panel, message_id, content)
