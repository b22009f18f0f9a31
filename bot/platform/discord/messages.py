"""A message as plain values, which views build."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from datetime import datetime
from typing import Literal, TypeAlias

import discord
from discord import ButtonStyle

from bot.text.names import escape

BLURPLE = 0x5865F2
GREEN = 0x23A55A
GOLD = 0xF0B232
GREY = 0x80848E
# An empty line that no client collapses.
SPACER = "\u200b"


@dataclass(frozen=True, slots=True)
class Button:
    """A button. Its custom id comes from an `Action`."""

    label: str
    custom_id: str
    _: KW_ONLY
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True
    emoji: str | None = None


@dataclass(frozen=True, kw_only=True)
class Menu:
    """A select menu, which fills a row."""

    custom_id: str
    options: dict[str, str]  # each option's label, by its value
    chosen: str
    prompt: str | None = None  # shown while nothing is chosen


@dataclass(frozen=True, kw_only=True)
class Picker:
    """A menu of the server's channels, roles or members, which Discord fills in."""

    custom_id: str
    of: Literal["channels", "roles", "members"]
    prompt: str


Control: TypeAlias = Button | Menu | Picker


@dataclass(frozen=True, kw_only=True)
class Form:
    """A modal with one line of text to fill in."""

    custom_id: str
    title: str
    label: str
    example: str


@dataclass(frozen=True, kw_only=True)
class Upload:
    """A file to attach to a message."""

    filename: str
    data: bytes
    alt_text: str


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A PNG that has yet to be drawn. `draw` is called off the event loop."""

    filename: str
    draw: Callable[[], bytes]
    alt_text: str


@dataclass(frozen=True)
class Message:
    """Everything that a reply or a post shows."""

    text: str | None = None
    _: KW_ONLY
    embed: discord.Embed | None = None
    rows: Sequence[Sequence[Control]] = ()
    upload: Upload | None = None
    picture: Picture | None = None


def embed(title: str, lines: Sequence[str], colour: int = BLURPLE) -> discord.Embed:
    return discord.Embed(title=title, description="\n".join(lines), colour=colour)


def without_embed(message: Message) -> Message:
    """The same message as plain content, for a client that hides embeds."""
    if not (page := message.embed):
        return message
    lines = [message.text, *(f"**{line}**" for line in (page.title or "").splitlines())]
    lines += [page.description, *(f"**{field.name}**\n{field.value}" for field in page.fields)]
    # A footer takes no markup, so it may hold a name that would be read as markup here.
    lines += [f"-# {escape(line)}" for line in (page.footer.text or "").splitlines()]
    return replace(message, text="\n".join(filter(None, lines)), embed=None)


def without_button_emoji(message: Message) -> Message | None:
    """The same message with labels alone on its buttons, or None if that is what it has."""
    if not any(isinstance(each, Button) and each.emoji for row in message.rows for each in row):
        return None
    rows = [
        [replace(each, emoji=None) if isinstance(each, Button) else each for each in row]
        for row in message.rows
    ]
    return replace(message, rows=rows)


def timestamp(seconds: int, style: str = "f") -> str:
    """Markup that each client shows as a time in its own zone and language."""
    return f"<t:{seconds}:{style}>"


def countdown(moment: datetime) -> str:
    """Markup that each client shows as "in 5 hours", in its own language."""
    return discord.utils.format_dt(moment, "R")
