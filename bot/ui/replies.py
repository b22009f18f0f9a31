"""A message as plain values, and the one place that hands it to discord.py."""

import logging
import time
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

log = logging.getLogger(__name__)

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


def _view(rows: Sequence[Sequence[Button | Menu]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(rows):
        for control in controls:
            if isinstance(control, Menu):
                options = [
                    discord.SelectOption(label=label, value=value, default=value == control.chosen)
                    for value, label in control.options.items()
                ]
                view.add_item(
                    discord.ui.Select(custom_id=control.custom_id, options=options, row=row)
                )
            else:
                label, custom_id, style, enabled = control
                view.add_item(
                    discord.ui.Button(
                        label=label, custom_id=custom_id, style=style, disabled=not enabled, row=row
                    )
                )
    # discord.py would keep a running view for ever; presses are routed by custom id instead.
    view.stop()
    return view


def _files(message: Message) -> list[discord.File]:
    if not (upload := message.upload):
        return []
    return [discord.File(BytesIO(upload.data), upload.filename, description=upload.alt_text)]


def for_sending(message: Message) -> dict[str, Any]:
    parts = {
        "content": message.text,
        "embed": message.embed,
        "view": _view(message.rows) if message.rows else None,
        "files": _files(message),
    }
    return {name: part for name, part in parts.items() if part}


def for_editing(message: Message) -> dict[str, Any]:
    """Names every part, so that nothing of the old message stays behind."""
    return {
        "content": message.text,
        "embed": message.embed,
        "view": _view(message.rows),
        "attachments": _files(message),
    }


def _note_if_slow(started: float) -> None:
    # discord.py retries a server error after a second, and says nothing.
    if (took := time.monotonic() - started) >= 1:
        log.warning("Discord took %.1f s to accept a reply: it is slow or failing", took)


async def send(
    interaction: discord.Interaction, message: Message, *, private: bool = True
) -> int | None:
    """Answer with a new message, and return its id."""
    if interaction.response.is_done():
        sent = await interaction.followup.send(ephemeral=private, wait=True, **for_sending(message))
        return sent.id
    started = time.monotonic()
    answer = await interaction.response.send_message(ephemeral=private, **for_sending(message))
    _note_if_slow(started)
    return answer.message_id


async def replace(interaction: discord.Interaction, message: Message) -> None:
    """Answer by changing the message whose button was pressed."""
    started, parts = time.monotonic(), for_editing(message)
    await interaction.response.edit_message(**parts)
    parts["view"].clear_items()  # ends a reference cycle, which shortens the collector's pauses
    _note_if_slow(started)
