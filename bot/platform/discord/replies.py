"""The one place that hands a message to discord.py."""

import logging
import time
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.platform.discord.messages import Button, Menu, Message

log = logging.getLogger(__name__)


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
