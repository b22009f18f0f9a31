"""The card art, and which of it Discord has."""

import logging
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from zlib import crc32

import discord

from bot.platform.database.sql import Database

log = logging.getLogger(__name__)


@cache
def artwork() -> dict[str, bytes]:
    """Each picture by its emoji name.

    A name is a card with x (exposed), c (covered) or p (on the pile), or blank, back or gap; then
    a checksum, because an uploaded picture cannot be changed and so new art needs new names.
    """
    pictures = {}
    for file in sorted((files(__package__) / "art").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".png"):
            data = file.read_bytes()
            pictures[f"{file.name.removesuffix('.png')}_{crc32(data) & 0xFFFF:04x}"] = data
    return pictures


class EmojiSet:
    def __init__(self) -> None:
        # By name without the checksum. None unless complete: boards then fall back to text.
        self.markup: dict[str, str] | None = None

    def update(self, uploaded: Mapping[str, int]) -> list[str]:
        """Take Discord's list of names and ids, and return the names it lacks."""
        missing = [name for name in artwork() if name not in uploaded]
        self.markup = None
        if not missing:
            self.markup = {n.partition("_")[0]: f"<:{n}:{uploaded[n]}>" for n in artwork()}
        return missing


async def uploaded(client: discord.Client) -> dict[str, int]:
    return {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}


async def upload_missing(client: discord.Client, emoji: EmojiSet, db: Database) -> None:
    """Discord's own list says where to resume. Older art stays, for boards already posted."""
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
