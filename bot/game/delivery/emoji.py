"""Uploading the card art as application emoji."""

import logging

import discord

from bot.game.views.emoji import EmojiSet, artwork
from bot.platform.database.sql import Database

log = logging.getLogger(__name__)


async def uploaded(client: discord.Client) -> dict[str, int]:
    """The id of each emoji that Discord has, by its name."""
    return {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}


async def upload_missing(client: discord.Client, emoji: EmojiSet, db: Database) -> None:
    """Upload the art that Discord lacks. Older art is left there, for boards already posted."""
    if not emoji.update(await uploaded(client)):
        return
    async with db.exclusive("emoji"):
        there = await uploaded(client)  # another process may have done it while we waited
        if missing := emoji.update(there):
            log.info("Uploading %d card emoji; boards are text until then", len(missing))
            for name in missing:
                created = await client.create_application_emoji(name=name, image=artwork()[name])
                there[name] = created.id
            emoji.update(there)
            log.info("The card emoji are complete")
