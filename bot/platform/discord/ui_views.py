"""Turning our rows of buttons and menus into discord.py's views."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import discord
from discord.ui.select import BaseSelect

from bot.platform.discord.custom_ids import redrawn
from bot.platform.discord.messages import Button, Control, Picker
from bot.platform.discord.rights import POSTABLE

# Views that no reply is using, by how many buttons each of their rows has.
_spare_views: dict[tuple[int, ...], deque[discord.ui.View]] = defaultdict(lambda: deque(maxlen=64))


def _picker(picker: Picker, row: int) -> discord.ui.Item[discord.ui.View]:
    shared: dict[str, Any] = {
        "custom_id": redrawn(picker.custom_id),
        "placeholder": picker.prompt,
        "row": row,
    }
    match picker.of:
        case "channels":
            return discord.ui.ChannelSelect(channel_types=POSTABLE, **shared)
        case "roles":
            return discord.ui.RoleSelect(**shared)
        case "members":
            return discord.ui.UserSelect(**shared)


@lru_cache(maxsize=256)
def _parsed(emoji: str | None) -> discord.PartialEmoji | None:
    return discord.PartialEmoji.from_str(emoji) if emoji else None


def _button(button: Button, row: int) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        label=button.label,
        emoji=_parsed(button.emoji),
        custom_id=button.custom_id,
        style=button.style,
        disabled=not button.enabled,
        row=row,
    )


def _item(control: Control, row: int) -> discord.ui.Item[discord.ui.View]:
    if isinstance(control, Button):
        return _button(control, row)
    if isinstance(control, Picker):
        return _picker(control, row)
    options = [
        discord.SelectOption(label=label, value=value, default=value == control.chosen)
        for value, label in control.options.items()
    ]
    return discord.ui.Select(
        custom_id=redrawn(control.custom_id), options=options, placeholder=control.prompt, row=row
    )


def build_view(rows: Sequence[Sequence[Control]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in row:
            view.add_item(_item(control, number))
    # discord.py would keep a running view for ever. Presses are routed by custom id instead.
    view.stop()
    return view


def with_menus_redrawn(message: discord.Message) -> discord.ui.View:
    """A posted message's controls, with nothing left picked in its menus."""
    view = discord.ui.View.from_message(message, timeout=None)
    assert isinstance(view, discord.ui.View)
    for item in view.children:
        if isinstance(item, BaseSelect):
            item.custom_id = redrawn(item.custom_id)
    view.stop()
    return view


@contextmanager
def borrow_view(rows: Sequence[Sequence[Control]]) -> Iterator[discord.ui.View]:
    """A view for the length of one reply. Building one is a tenth of what a press costs."""
    buttons = [control for row in rows for control in row if isinstance(control, Button)]
    row_lengths = tuple(map(len, rows))
    if len(buttons) < sum(row_lengths):  # menus are too rare to be worth reusing
        yield build_view(rows)
        return
    spare = _spare_views[row_lengths]
    view = spare.pop() if spare else build_view(rows)
    for item, button in zip(view.children, buttons, strict=True):
        assert isinstance(item, discord.ui.Button)
        item.label = button.label
        item.emoji = _parsed(button.emoji)
        item.custom_id = button.custom_id
        item.style = button.style
        item.disabled = not button.enabled
    yield view
    spare.append(view)
