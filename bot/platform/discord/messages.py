"""A message as plain values, which views build."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.text.names import escape

BLURPLE, GREEN, GOLD, GREY = 0x5865F2, 0x23A55A, 0xF0B232, 0x80848E
# An empty line that no client collapses.
SPACER = "\u200b"


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Menu(NamedTuple):
    custom_id: str
    options: dict[str, str]  # value: label
    chosen: str
    prompt: str | None = None  # shown while nothing is chosen


class Upload(NamedTuple):
    filename: str
    data: bytes
    alt_text: str


class Message(NamedTuple):
    text: str | None = None
    embed: discord.Embed | None = None
    rows: Sequence[Sequence[Button | Menu]] = ()
    upload: Upload | None = None


def embed(title: str, lines: Sequence[str], colour: int = BLURPLE) -> discord.Embed:
    return discord.Embed(title=title, description="\n".join(lines), colour=colour)


def without_embed(message: Message) -> Message:
    """The same words as plain content, for a client that hides embeds."""
    if not (page := message.embed):
        return message
    lines = [message.text, *(f"**{line}**" for line in (page.title or "").splitlines())]
    lines += [page.description, *(f"**{field.name}**\n{field.value}" for field in page.fields)]
    # A footer takes no markup, so it may hold a name that would be read as markup here.
    lines += [f"-# {escape(line)}" for line in (page.footer.text or "").splitlines()]
    return message._replace(text="\n".join(filter(None, lines)), embed=None)


def timestamp(seconds: int, style: str = "f") -> str:
    return f"<t:{seconds}:{style}>"


def countdown(moment: datetime) -> str:
    """Each client writes this as "in 5 hours", in its own language."""
    return discord.utils.format_dt(moment, "R")
