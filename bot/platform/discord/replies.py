"""Answering an interaction, and turning our messages into discord.py's arguments."""

import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.errors import Refused
from bot.platform.admission import Busy
from bot.platform.discord import deadlines
from bot.platform.discord.custom_ids import UnknownButton, action_of
from bot.platform.discord.error_codes import (
    ALREADY_ANSWERED,
    INVALID_BODY,
    code_of,
    is_refused_upload,
)
from bot.platform.discord.mentions import with_mentions
from bot.platform.discord.messages import Form, Message, without_button_emoji
from bot.platform.discord.ui_views import borrow_view, build_view, with_menus_redrawn
from bot.text import LONGEST_TYPED
from bot.text.language import _

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


def last_rows(message: discord.Message, count: int = 2) -> list[list[str]]:
    """The custom ids in a posted message's last rows."""
    rows = [row for row in message.components[-count:] if isinstance(row, discord.ActionRow)]
    return [[control.custom_id or "" for control in row.children] for row in rows]


def actions_on(message: discord.Message | None) -> set[str]:
    """The actions of a posted message's last two rows, by which a question is recognised."""
    return (
        {action_of(custom_id) for row in last_rows(message) for custom_id in row}
        if message
        else set()
    )


def _embed(message: Message) -> discord.Embed | None:
    if message.embed is not None:
        message.embed.description = with_mentions(message.embed.description)
    return message.embed


def _files(message: Message) -> list[discord.File]:
    if not (upload := message.upload):
        return []
    return [discord.File(BytesIO(upload.data), upload.filename, description=upload.alt_text)]


def for_sending(message: Message) -> dict[str, Any]:
    """The arguments for discord.py's `send`."""
    parts = {
        "content": with_mentions(message.text),
        "embed": _embed(message),
        "view": build_view(message.rows) if message.rows else None,
        "files": _files(message),
    }
    return {name: part for name, part in parts.items() if part}


def for_editing(message: Message, view: discord.ui.View | None = None) -> dict[str, Any]:
    """The arguments for discord.py's `edit`. They name every part, so nothing old stays behind."""
    return {
        "content": with_mentions(message.text),
        "embed": _embed(message),
        "view": view or build_view(message.rows),
        "attachments": _files(message),
    }


def _note_if_slow(started: float) -> None:
    # discord.py retries a server error after a second, and says nothing.
    if (took := time.monotonic() - started) >= 1:
        log.warning("Discord took %.1f s to accept a reply: it is slow or failing", took)


@dataclass(frozen=True, kw_only=True)
class Sent:
    """What Discord says of a reply that it has taken."""

    id: int | None
    private: bool  # Discord may make it so, whatever we asked
    follow_up: bool = False


async def defer() -> None:
    """Defer the running task's interaction now, for an answer that is known to be slow."""
    if deadline := deadlines.current.get():
        await deadline.defer()


async def _is_thinking() -> bool:
    """Stop the deadline, and say whether a "thinking" message is waiting to be filled in."""
    deadline = deadlines.current.get()
    return await deadline.finish() if deadline else False


def _note_filled_in() -> None:
    if deadline := deadlines.current.get():
        deadline.thinking = False


def is_menu_choice(interaction: discord.Interaction) -> bool:
    return "values" in (interaction.data or {})


async def _redraw_menus(interaction: discord.Interaction) -> None:
    """A choice that a new message answers would stay picked, and could not be picked again."""
    if is_menu_choice(interaction) and interaction.message:
        view = with_menus_redrawn(interaction.message)
        if interaction.response.is_done():
            await interaction.edit_original_response(view=view)
        else:
            await interaction.response.edit_message(view=view)


def _even_without_emoji(
    reply: Callable[Concatenate[discord.Interaction, Message, P], Awaitable[T]],
) -> Callable[Concatenate[discord.Interaction, Message, P], Awaitable[T]]:
    """Discord can refuse a whole reply for one emoji on a button. Then answer without them."""

    @wraps(reply)
    async def answer(
        interaction: discord.Interaction, message: Message, /, *args: P.args, **options: P.kwargs
    ) -> T:
        try:
            return await reply(interaction, message, *args, **options)
        except discord.HTTPException as error:
            if error.code != INVALID_BODY or (plain := without_button_emoji(message)) is None:
                raise
        log.warning("Discord refused a reply, which is sent again with no emoji on its buttons")
        return await reply(interaction, plain, *args, **options)

    return answer


@_even_without_emoji
async def send(interaction: discord.Interaction, message: Message, *, private: bool = True) -> Sent:
    """Answer with a new message.

    If it fills in a "thinking" message, it is private like that one.
    """
    if await _is_thinking():
        filled_in = await interaction.edit_original_response(**for_editing(message))
        _note_filled_in()
        return Sent(id=filled_in.id, private=True)
    await _redraw_menus(interaction)
    if interaction.response.is_done():
        sent = await interaction.followup.send(ephemeral=private, wait=True, **for_sending(message))
        return Sent(id=sent.id, private=sent.flags.ephemeral, follow_up=True)
    started = time.monotonic()
    answer = await interaction.response.send_message(ephemeral=private, **for_sending(message))
    _note_if_slow(started)
    flagged = isinstance(answer.resource, discord.Message) and answer.resource.flags.ephemeral
    return Sent(id=answer.message_id, private=answer.is_ephemeral() or flagged)


async def post(interaction: discord.Interaction, message: Message) -> Sent:
    """Answer in public, even after a private deferral."""
    if await _is_thinking():
        # Discord would use a follow-up to fill in the "thinking" message, and keep it private.
        await interaction.edit_original_response(content=_("Here it comes."))
        _note_filled_in()
    return await send(interaction, message, private=False)


class ForcedPrivate(Refused):
    """Discord made a public post private, as it does to a user install without the permission."""


async def post_or_release(
    interaction: discord.Interaction,
    message: Message,
    release: Callable[[], Awaitable[None]] | None = None,
) -> Sent:
    """Answer in public. If nobody sees the post, `release` gives back the right to make it."""
    try:
        sent = await post(interaction, message)
    except Exception as error:
        # ALREADY_ANSWERED is the answer to a retry of a reply that Discord had taken after all.
        # A post whose picture was refused is made again without it.
        if release and code_of(error) != ALREADY_ANSWERED and not is_refused_upload(error):
            await release()
        raise
    if sent.private:
        if release:
            await release()
        raise ForcedPrivate
    return sent


@_even_without_emoji
async def edit(interaction: discord.Interaction, message: Message) -> None:
    """Answer by changing the message whose button was pressed."""
    if await _is_thinking() or interaction.response.is_done():
        await interaction.edit_original_response(**for_editing(message))
        _note_filled_in()
        return
    started = time.monotonic()
    with borrow_view(message.rows) as view:
        await interaction.response.edit_message(**for_editing(message, view))
    _note_if_slow(started)


async def ask(interaction: discord.Interaction, form: Form) -> None:
    """Answer with a modal, which Discord allows only if the answer has not been deferred."""
    await _is_thinking()
    if interaction.response.is_done():
        raise Busy
    modal = discord.ui.Modal(title=form.title, custom_id=form.custom_id)
    line = discord.ui.TextInput[discord.ui.Modal](
        custom_id="text", placeholder=form.example, max_length=LONGEST_TYPED
    )
    modal.add_item(discord.ui.Label(text=form.label, component=line))
    modal.stop()  # like a press, its submission is routed by custom id
    await interaction.response.send_modal(modal)


def submitted_text(interaction: discord.Interaction) -> str:
    """What was typed into a `Form`."""
    data: dict[str, Any] = dict(interaction.data or {})
    for holder in data.get("components", ()):
        for line in holder.get("components") or [holder["component"]]:
            return str(line["value"])
    raise UnknownButton
