"""The coach's refusals, in words."""

from bot.features.coach.model import NoHints, NothingToRetry
from bot.text.language import _


def refusal(error: Exception) -> str | None:
    match error:
        case NoHints():
            return _("This game has no hints.")
        case NothingToRetry():
            return _("The game is over at that point. Step back, then retry.")
    return None
