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
    """Rearrange the last rows if a second tap on the spot of `pressed` could do harm.

    Views lay out their rows so that this is needed only after a press on an outdated message.
    `old_rows` has the custom ids in the last two or three rows of the message that was pressed.
    """

    def is_harmless(control: Control) -> bool:
        return not is_guarded(action_of(control.custom_id))

    def stayed_put(new_row: Sequence[Control], old_row: Sequence[str]) -> bool:
        up_to_pressed = old_row.index(pressed) + 1
        new_actions = [action_of(control.custom_id) for control in new_row[:up_to_pressed]]
        return new_actions == [action_of(custom_id) for custom_id in old_row[:up_to_pressed]]

    rows = message.rows
    for from_bottom, old_row in enumerate(reversed(old_rows), 1):
        if pressed not in old_row or len(rows) < 2:
            continue
        touched = rows[-from_bottom]
        if stayed_put(touched, old_row) or all(map(is_harmless, touched)):
            return message
        if from_bottom == 3:  # only a game that was given up has anything guarded there
            return replace(message, rows=[rows[-2], touched, rows[-1]])
        other = rows[-1] if from_bottom == 2 else rows[-2]
        safe, guarded = other, touched
        if not all(map(is_harmless, other)):
            safe = [control for control in (*rows[-2], *rows[-1]) if is_harmless(control)]
            guarded = [control for control in (*rows[-2], *rows[-1]) if control not in safe]
        last_two = [safe, guarded] if from_bottom == 2 else [guarded, safe]
        return replace(message, rows=[*rows[:-2], *last_two])
    return message
