"""The core's refusals, in words."""

from bot.engine.rules import IllegalMove
from bot.game import refusals
from bot.game.model import UNPLAYED_DAYS
from bot.platform.discord.messages import timestamp
from bot.text.language import _, ngettext


def refusal(error: Exception) -> str | None:
    match error:
        case refusals.GameLost():
            return _(
                "That game is gone: the bot's host has since changed or restored its database. "
                "`/escalator` deals another."
            )
        case refusals.GameGone():
            return ngettext(
                "That game is gone: its player deleted it, or it went {count} day without a "
                "move. `/escalator` deals another.",
                "That game is gone: its player deleted it, or it went {count} days without a "
                "move. `/escalator` deals another.",
                UNPLAYED_DAYS,
            )
        case refusals.Sealed():
            return _("That deal stays secret while others are still playing it.")
        case refusals.SecondChanceBegun():
            return _("That game's second chance has begun, so it cannot be undone.")
        case refusals.NothingToUndo():
            return _("There is nothing to undo.")
        case refusals.TooManyPosts(until):
            return _(
                "You have posted a lot here just now. You can post again {when}.",
                when=timestamp(until, "R"),
            )
        case refusals.HiddenHere():
            return _("An admin has hidden you on this server, so you cannot post or join in here.")
        case IllegalMove():
            return _("That move cannot be made here.")
    return None
