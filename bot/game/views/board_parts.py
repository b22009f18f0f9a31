"""What a feature can add to a board: buttons, lines of text, and a note on one drawing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from bot.engine.rules import Move
from bot.game import buttons
from bot.game.model import Board
from bot.game.views.styles import Viewer
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button
from bot.text.language import N_, _


class ButtonSlot(Enum):
    """A place on a board where a feature can put a button."""

    HINT = auto()
    LESSON = auto()
    # The rest are on the end screen. The first four appear where the game's last tap fell, so
    # their actions must be harmless.
    REVIEW = auto()
    COMPARE = auto()  # it is on the review too
    OTHERS = auto()  # a way to the other players: Standings, or Challenge
    OFFER = auto()  # something that is offered once, such as a reminder
    SECOND_CHANCE = auto()
    SHARE = auto()
    NEXT_TRY = auto()  # a ranked try that is waiting, in place of the two below
    NEW_GAME = auto()
    OTHER_MODE = auto()  # a different way to play next: the daily, or a puzzle


# Makes a feature's button for a board, or returns None if that board should not have it.
ButtonFactory: TypeAlias = Callable[[Viewer, Board], Button | None]


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What features have looked up for one board, already in words."""

    headline: Sequence[str] = ()  # an end screen's first lines, in place of how the deal ended
    lines: Sequence[str] = ()
    last_lines: Sequence[str] = ()  # on an end screen, after those of every other feature
    buttons: Mapping[ButtonSlot, Button] = field(default_factory=dict)
    home_server: int | None = None  # outside any server, one where the player could share

    def __or__(self, later: "Extras") -> "Extras":
        return Extras(
            headline=[*self.headline, *later.headline],
            lines=[*self.lines, *later.lines],
            last_lines=[*self.last_lines, *later.last_lines],
            buttons={**self.buttons, **later.buttons},
            home_server=later.home_server or self.home_server,
        )


NO_EXTRAS = Extras()


@dataclass(frozen=True)
class BoardNote:
    """Extra text and buttons on one drawing of a board. The next tap removes them."""

    lines: Sequence[str] = ()
    _: KW_ONLY
    button: Button | None = None  # goes in the last row, so it may lead to another board
    help_button: Button | None = None  # goes beside Undo and Hint
    hinted: Move | None = None
    extras: Extras = NO_EXTRAS


NO_NOTE = BoardNote()


def numbered_deal(deal: int | None) -> str:
    """A deal's name. It has no number while that may not be shown."""
    return _("Secret deal") if deal is None else _("Deal #{number}", number=deal)


def deal_title(board: Board) -> str:
    return numbered_deal(board.deal)


def title_with_deal(name: str, board: Board) -> str:
    """A title with the deal's number, if that may be shown. A long one gets a line of its own."""
    if board.deal is None:
        return name
    return (" · " if board.deal < 10**7 else "\n").join([name, deal_title(board)])


@dataclass(frozen=True, kw_only=True)
class BoardPresentation:
    """How one kind of game is presented. Its text is translated when shown."""

    title: Callable[[Board], str] = deal_title
    tag: str | None = None  # for the footer
    opening: str | None = None  # said until the first choice
    unfinished: str = N_("You have another game in progress.")
    # This is offered to an onlooker while the deal is sealed.
    onlooker_button: Callable[[], Button] | None = None
    move: Action = buttons.MOVE


def resume_button(game: int) -> Button:
    return Button(_("Resume"), buttons.RESUME(game))
