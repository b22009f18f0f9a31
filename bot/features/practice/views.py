"""The New game button, the notes on a new board, and this feature's refusals."""

from bot.features.practice.model import BadDealNumber, DealOptions, PracticeBoard
from bot.game.model import Board
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import BoardNote, resume_button
from bot.game.views.styles import Viewer
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button
from bot.text.language import _, grouped

NEW_GAME = Action("new", "game", guard_double_tap=True)  # from a public board, it posts


PLAY = Action("play", private_reply=True)
EASY_GAME = Action("easy", private_reply=True)


def new_game_button(viewer: Viewer, board: Board) -> Button:
    return Button(_("New game"), NEW_GAME(board.game))


def board_note(screens: BoardScreens, dealt: PracticeBoard, options: DealOptions) -> BoardNote:
    lines = []
    if options.deal is not None and options.difficulty:
        lines.append(_("`difficulty` was ignored: a deal's number decides its cards."))
    if dealt.other is None:
        return BoardNote(lines)
    lines.append(_(screens.presentations[dealt.other.kind].unfinished))
    return BoardNote(lines, button=resume_button(dealt.other.game))


def refusal(error: Exception) -> str | None:
    match error:
        case BadDealNumber(int(last)):
            return _("Deal numbers run from 1 to {last}.", last=grouped(last))
        case BadDealNumber():
            return _("That is not a deal number. Use a whole number, such as 1035 or #1,035.")
    return None
