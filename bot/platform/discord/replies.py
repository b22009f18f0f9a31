"""The one place that hands a message to discord.py."""

import logging
import time
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.platform.discord import deadlines
from bot.platform.discord.messages import Button, Menu, Message
from bot.text.language import _

log = logging.getLogger(__name__)

_ROW, _BUTTON, _MENU = 1, 2, 3


def _component(control: Button | Menu) -> dict[str, Any]:
    if isinstance(control, Menu):
        options = [
            {"label": label, "value": value, "default": value == control.chosen}
            for value, label in control.options.items()
        ]
        prompt = {"placeholder": control.prompt} if control.prompt else {}
        return {"type": _MENU, "custom_id": control.custom_id, "options": options} | prompt
    label, custom_id, style, enabled = control
    return {
        "type": _BUTTON,
        "style": style.value,
        "label": label,
        "custom_id": custom_id,
        "disabled": not enabled,
    }


def _components(rows: Sequence[Sequence[Button | Menu]]) -> list[dict[str, Any]]:
    return [{"type": _ROW, "components": [*map(_component, row)]} for row in rows]


class _Rows(discord.ui.View):
    """Only ever sent. Building discord.py's own items would be a tenth of the cost of a press."""

    def __init__(self, rows: Sequence[Sequence[Button | Menu]]) -> None:
        super().__init__(timeout=None)
        self._sent = _components(rows)
        # discord.py would keep a running view for ever; presses are routed by custom id instead.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._sent


def last_rows(message: discord.Message) -> list[list[str]]:
    """The custom ids in a posted message's last two rows."""
    rows = [row for row in message.components[-2:] if isinstance(row, discord.ActionRow)]
    return [[control.custom_id or "" for control in row.children] for row in rows]


def _files(message: Message) -> list[discord.File]:
    if not (upload := message.upload):
        return []
    return [discord.File(BytesIO(upload.data), upload.filename, description=upload.alt_text)]


def for_sending(message: Message) -> dict[str, Any]:
    parts = {
        "content": message.text,
        "embed": message.embed,
        "view": _Rows(message.rows) if message.rows else None,
        "files": _files(message),
    }
    return {name: part for name, part in parts.items() if part}


def for_editing(message: Message) -> dict[str, Any]:
    """Names every part, so that nothing of the old message stays behind."""
    return {
        "content": message.text,
        "embed": message.embed,
        "view": _Rows(message.rows),
        "attachments": _files(message),
    }


def _note_if_slow(started: float) -> None:
    # discord.py retries a server error after a second, and says nothing.
    if (took := time.monotonic() - started) >= 1:
        log.warning("Discord took %.1f s to accept a reply: it is slow or failing", took)


class Sent(NamedTuple):
    id: int | None
    private: bool  # Discord may make it so, whatever we asked
    follow_up: bool = False


async def defer() -> None:
    """For an answer that is known to be slow."""
    if deadline := deadlines.current.get():
        await deadline.defer()


async def _is_thinking() -> bool:
    deadline = deadlines.current.get()
    return await deadline.meet() if deadline else False


async def send(interaction: discord.Interaction, message: Message, *, private: bool = True) -> Sent:
    """Answer with a new message. One that fills in a deferral is private, as that was."""
    if await _is_thinking():
        return Sent((await interaction.edit_original_response(**for_editing(message))).id, True)
    if interaction.response.is_done():
        sent = await interaction.followup.send(ephemeral=private, wait=True, **for_sending(message))
        return Sent(sent.id, sent.flags.ephemeral, follow_up=True)
    started = time.monotonic()
    answer = await interaction.response.send_message(ephemeral=private, **for_sending(message))
    _note_if_slow(started)
    flagged = isinstance(answer.resource, discord.Message) and answer.resource.flags.ephemeral
    return Sent(answer.message_id, answer.is_ephemeral() or flagged)


async def post(interaction: discord.Interaction, message: Message) -> Sent:
    """Answer in public, even after a private deferral."""
    if await _is_thinking():
        # Until that is filled in, Discord would take a follow-up for it, and keep it private.
        await interaction.edit_original_response(content=_("Here it comes."))
    return await send(interaction, message, private=False)


async def _update(interaction: discord.Interaction, message: Message) -> None:
    """What `edit_message` does, less its tenth of a press's cost.

    That asks Discord to send the whole message back, and builds objects from it that we never use.
    """
    data: dict[str, Any] = {
        "content": message.text,
        "embeds": [message.embed.to_dict()] if message.embed else [],
        "components": _components(message.rows),
        "attachments": [],
        "allowed_mentions": {"parse": []},
    }
    path, update = (
        "/interactions/{webhook_id}/{webhook_token}/callback",
        discord.InteractionResponseType.message_update,
    )
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": update.value, "data": data}
    await async_context.get().request(route, interaction._session, payload=payload)
    interaction.response._response_type = update


async def replace(interaction: discord.Interaction, message: Message) -> None:
    """Answer by changing the message whose button was pressed."""
    if await _is_thinking() or interaction.response.is_done():
        await interaction.edit_original_response(**for_editing(message))
        return
    started = time.monotonic()
    if message.upload:
        await interaction.response.edit_message(**for_editing(message))
    else:
        await _update(interaction, message)
    _note_if_slow(started)
