"""A message as plain values, which views build."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import discord
from discord import ButtonStyle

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


def countdown(moment: datetime) -> str:
    """Each client writes this as "in 5 hours", in its own language."""
    return discord.utils.format_dt(moment, "R")
