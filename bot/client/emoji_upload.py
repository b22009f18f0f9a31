"""Keeping the application's emoji complete."""

import logging

import discord

from bot.service.upkeep import Upkeep
from bot.ui.emoji import EmojiSet, artwork

log = logging.getLogger(__name__)


async def uploaded(client: discord.Client) -> dict[str, int]:
    return {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}


async def upload_missing(client: discord.Client, emoji: EmojiSet, upkeep: Upkeep) -> None:
    """Discord's own list says where to resume. Older art stays, for boards already posted."""
    if not emoji.update(await uploaded(client)):
        return
    async with upkeep.exclusive("emoji"):
        there = await uploaded(client)  # another process may have done it while we waited
        if missing := emoji.update(there):
            log.info("Uploading %d card emoji; boards are text until then", len(missing))
            for name in missing:
                created = await client.create_application_emoji(name=name, image=artwork()[name])
                there[name] = created.id
            emoji.update(there)
            log.info("The card emoji are complete")
