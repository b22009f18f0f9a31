from bot.features.practice import buttons
from bot.features.practice.model import BadDealNumber
from bot.game.model import Board
from bot.game.views.board import Viewer
from bot.platform.discord.messages import SPACER, Button, Message, embed
from bot.text.language import _, grouped


async def new_game_button(viewer: Viewer, board: Board) -> Button:
    return Button(_("New game"), buttons.NEW_GAME(board.game))


def help_page(contact: str | None) -> Message:
    lines = [
        _(
            "**Clear the pyramid.** Play an exposed card one rank above or below the pile, or "
            "draw. You may draw at any time, but the stock goes by once. Kings and Aces join only "
            "with wrap."
        ),
        SPACER,
        _(
            "**Score** 10, 20, 30, 40, then 50 a card until you draw. A win adds 1000, "
            "and 50 for each card left in the stock."
        ),
        SPACER,
        _("`/escalator` play or resume"),
        _("`/escalator-daily` one try a day"),
        _("`/escalator-leaderboard` ranks"),
        _("`/escalator-stats` your record"),
        _("`/escalator-settings` style, data"),
        SPACER,
        _(
            "**Privacy.** We store your id, name, servers and games, and never read messages. "
            "Export or delete it all in settings."
        ),
        _("Contact: {contact}", contact=contact)
        if contact
        else _("Contact: whoever hosts this bot."),
    ]
    return Message(embed=embed(_("How to play"), lines))


def refusal(error: Exception) -> str | None:
    match error:
        case BadDealNumber(int(last)):
            return _("Deal numbers run from 1 to {last}.", last=grouped(last))
        case BadDealNumber():
            return _("That is not a deal number. Use a whole number, such as 1035 or #1,035.")
    return None
