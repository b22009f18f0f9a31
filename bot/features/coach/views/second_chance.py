"""The Second chance button, and what its boards and those of Play from here add."""

from discord import ButtonStyle

from bot.features.coach.model import ClearedLoss
from bot.features.coach.views import buttons
from bot.features.daily.model import Outlook
from bot.features.daily.views import board_title, share_button, what_comes_next
from bot.game.model import Board
from bot.game.views.board_parts import (
    NO_NOTE,
    BoardNote,
    BoardPresentation,
    ButtonSlot,
    Extras,
    deal_title,
)
from bot.game.views.styles import Viewer
from bot.platform.discord.messages import Button
from bot.text.language import N_, _


def _title(board: Board) -> str:
    return deal_title(board) if board.day is None else board_title(board)


SECOND_CHANCE_PRESENTATION = BoardPresentation(
    title=lambda board: "\n".join([_("Second chance"), _title(board)]),
    unfinished=N_("You have a second chance to finish."),
)
FROM_HERE_PRESENTATION = BoardPresentation(title=_title, tag=N_("counts in no stats"))


def button(game: int) -> Button:
    return Button(_("Second chance"), buttons.SECOND_CHANCE(game), style=ButtonStyle.primary)


def offer(viewer: Viewer, board: Board) -> Button | None:
    return button(board.game) if board.offers_second_chance else None


def opening_note(board: Board) -> BoardNote:
    if board.outcome or board.crossed:
        return NO_NOTE
    return BoardNote([_("From here, I stop any move that loses.")])


def ending(loss: ClearedLoss, outlook: Outlook | None) -> Extras:
    """What a second chance's end screen says of its lost game. A ranked try has an outlook."""
    lost = loss.board
    lines = [_("Your score stays **{score}**.", score=lost.sight.score)]
    if not loss.is_counted:
        lines.append(_("You had help with this deal, so only you see this count."))
    slots = {ButtonSlot.REVIEW: Button(_("Review"), buttons.REVIEW(lost.game, lost.revision))}
    if outlook:
        lines.append(what_comes_next(outlook))
        slots[ButtonSlot.SHARE] = share_button(lost)
    return Extras(lines=lines, buttons=slots)
