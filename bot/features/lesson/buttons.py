"""The lesson's buttons."""

from bot.engine.rules import Line
from bot.platform.discord.custom_ids import Action

LEARN = Action("learn")
LESSON = Action("lesson", "exercise", "packed line", "which button")
LESSON_AUTO_DRAW = Action("lessonauto")


def packed(line: Line) -> int:
    """A line as a number for a custom id. The leading 1 keeps the line's leading zeros."""
    return int(f"1{line}")


def unpacked(number: int) -> Line:
    return str(number)[1:]
