"""The core's refusals, in words."""

from bot.engine.rules import IllegalMove
from bot.game.model import UNPLAYED_DAYS
from bot.game.refusals import GameGone, NothingToUndo, Sealed
from bot.text.language import _, ngettext


def refusal(error: Exception) -> str | None:
    match error:
        case GameGone():
            return ngettext(
                "That game is gone: its player deleted it, or it went {count} day without a "
                "move. `/escalator` deals another.",
                "That game is gone: its player deleted it, or it went {count} days without a "
                "move. `/escalator` deals another.",
                UNPLAYED_DAYS,
            )
        case Sealed():
            return _("That deal is sealed while others are still playing it.")
        case NothingToUndo():
            return _("There is nothing to undo.")
        case IllegalMove():
            return _("That move cannot be made here.")
    return None
