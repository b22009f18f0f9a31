"""Keeping a double tap from landing on a button that does something lasting.

Chat is anchored at the bottom, so a second tap lands as many rows up as the first did. Buttons'
widths differ from phone to phone, so it may land anywhere in that row.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.platform.discord.custom_ids import action_of
from bot.platform.discord.messages import Control, Message


def avoid_double_tap(
    message: Message,
    old_rows: Sequence[Sequence[str]],
    pressed: str,
    is_guarded: Callable[[str], bool],
) -> Message:
    """Swap the last two rows if a second tap on the spot of `pressed` could hit a guarded button.

    So a view keeps its guarded buttons to one of those rows. `old_rows` has the custom ids in the
    last two rows of the message that was pressed.
    """

    def is_safe(new_row: Sequence[Control], old_row: Sequence[str]) -> bool:
        new_actions = [action_of(control.custom_id) for control in new_row]
        old_actions = [action_of(custom_id) for custom_id in old_row]
        up_to_pressed = old_row.index(pressed) + 1
        stayed_put = new_actions[:up_to_pressed] == old_actions[:up_to_pressed]
        return stayed_put or not any(map(is_guarded, new_actions))

    rows = message.rows
    for from_bottom, old_row in enumerate(reversed(old_rows), 1):
        if pressed in old_row and len(rows) > 1 and not is_safe(rows[-from_bottom], old_row):
            return replace(message, rows=[*rows[:-2], rows[-1], rows[-2]])
    return message
