"""Keeping weighty buttons from under the finger, for those who tap twice.

Chat is anchored at the bottom, so a second tap lands as many rows up as the first did. Buttons'
widths differ from phone to phone, so it may land anywhere in that row.
"""

from collections.abc import Callable, Sequence

from bot.platform.discord.messages import Button, Menu, Message


def action_of(custom_id: str) -> str:
    return custom_id.partition(":")[2].partition(":")[0]


def out_of_the_way(
    message: Message, before: Sequence[Sequence[str]], pressed: str, weighty: Callable[[str], bool]
) -> Message:
    """Swaps the last two rows if need be, so views keep their weighty buttons to one of those.

    `before` is the custom ids in the last two rows of the message that was pressed.
    """

    def is_safe(row: Sequence[Button | Menu], old: Sequence[str]) -> bool:
        actions = [action_of(control.custom_id) for control in row]
        through = old.index(pressed) + 1
        unmoved = actions[:through] == [action_of(each) for each in old[:through]]
        return unmoved or not any(map(weighty, actions))

    rows = message.rows
    for up, old in enumerate(reversed(before), 1):
        if pressed in old and len(rows) > 1 and not is_safe(rows[-up], old):
            return message._replace(rows=[*rows[:-2], rows[-1], rows[-2]])
    return message
