"""What a second tap on the same spot would press. Every press in the tests is held to it."""

from bot.platform.discord.custom_ids import Action
from tests.support.sources import declared

HARMLESS = {each.name for each in declared(Action) if not each.guard_double_tap}


def action(control):
    return control["custom_id"].split(":")[1]


def harm_from_second_tap(before, custom_id, after):
    """Rows count from the bottom. A finger stays on its button only if nothing left of it moved."""
    for up, row in enumerate(reversed(before.rows), 1):
        ids = [control["custom_id"] for control in row]
        if custom_id in ids and up <= len(after.rows):
            new, through = after.rows[-up], ids.index(custom_id) + 1
            labels = [[c.get("label") for c in each[:through]] for each in (new, row)]
            is_same_first = through == 1 and action(new[0]) == action(row[0])
            if is_same_first or labels[0] == labels[1]:
                new = [
                    c for c in new[through - 1 : through] if action(c) != action(row[through - 1])
                ]
            return [c["label"] for c in new if action(c) not in HARMLESS and not c.get("disabled")]
    return []
