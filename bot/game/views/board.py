"""A game's message: the live board, the question before giving up, and the end screen.

A live board has the same rows all game, because a row that came or went would move the rest.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import partial
from typing import TypeAlias

from discord import ButtonStyle

from bot.engine.rules import Mode, Move
from bot.errors import DatabaseUnavailable
from bot.game import buttons
from bot.game.kinds import Kind
from bot.game.model import Board, Player, Style
from bot.game.refusals import NotYours
from bot.game.views import captions, pyramid, terms
from bot.game.views.controls import move_buttons
from bot.game.views.emoji import EmojiSet
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import BLURPLE, SPACER, Button, Message, embed
from bot.text import names
from bot.text.language import N_, _


@dataclass(frozen=True, kw_only=True)
class Viewer:
    """Who is looking at a board."""

    player: Player
    alone: bool = False  # nobody else could see a post here


class ButtonSlot(Enum):
    """A place on a board where a feature can put a button."""

    HINT = auto()
    LESSON = auto()
    # The rest are on the end screen. The first three appear where the game's last tap fell, so
    # their actions must be harmless.
    REVIEW = auto()
    COMPARE = auto()  # with other players: Standings, or Challenge
    OFFER = auto()  # something that is offered once, such as a reminder
    SHARE = auto()
    NEW_GAME = auto()
    OTHER_MODE = auto()  # a different way to play next: the daily, or a puzzle


# Makes a feature's button for a board, or returns None if that board should not have it.
ButtonFactory: TypeAlias = Callable[[Viewer, Board], Awaitable[Button | None]]
# Gives further lines for a board, already translated.
LinesFactory: TypeAlias = Callable[[Viewer, Board], Awaitable[list[str]]]


@dataclass(frozen=True)
class BoardNote:
    """Extra text and buttons on one drawing of a board. The next tap removes them."""

    lines: Sequence[str] = ()
    _: KW_ONLY
    button: Button | None = None
    hinted: Move | None = None
    harmless_button: Button | None = None  # goes in the last row
    offers_auto_draw: bool = False


NO_NOTE = BoardNote()


def deal_title(board: Board) -> str:
    return _("Deal #{number}", number=board.deal)


@dataclass(frozen=True, kw_only=True)
class BoardPresentation:
    """How one kind of game is presented. Its text is translated when shown."""

    title: Callable[[Board], str] = deal_title
    tag: str | None = None  # for the footer
    opening: str | None = None  # said until the first choice
    unfinished: str = N_("You have another game of this deal in progress.")
    # This is offered to an onlooker while the deal is sealed.
    onlooker_button: Callable[[], Button] | None = None
    # This gives further lines for a board, live or ended, already translated.
    extra_lines: LinesFactory | None = None
    # This gives the end screen's first lines, if they are not about winning or losing the deal.
    headline: LinesFactory | None = None
    move: Action = buttons.MOVE


def resume_button(game: int) -> Button:
    return Button(_("Resume"), buttons.RESUME(game))


def _undo(board: Board) -> Button:
    press = buttons.UNDO(board.game, board.revision, board.moves_after_undo or 0)
    return Button(_("Undo"), press, enabled=board.moves_after_undo is not None)


async def _lines_from(
    factories: Iterable[LinesFactory | None], viewer: Viewer, board: Board
) -> list[str]:
    lines = []
    with suppress(DatabaseUnavailable):  # the move is saved, so its board must be shown
        for factory in filter(None, factories):
            lines += await factory(viewer, board)
    return lines


class BoardScreens:
    """Draws boards, with the presentations and buttons that features have added."""

    def __init__(self, emoji: EmojiSet, kinds: Sequence[Kind]) -> None:
        self.emoji = emoji
        self.presentations = {kind: BoardPresentation() for kind in kinds}
        self._buttons: dict[ButtonSlot, dict[Kind, ButtonFactory]] = defaultdict(dict)
        self._result_lines: dict[Kind, list[LinesFactory]] = defaultdict(list)

    def add_button(self, slot: ButtonSlot, kinds: Iterable[Kind], factory: ButtonFactory) -> None:
        """Put a button on the boards of these kinds of game. A slot holds one button for a kind."""
        for kind in kinds:
            if kind in self._buttons[slot]:
                raise ValueError(f"The {slot.name} slot of a {kind.name} board is already taken")
            self._buttons[slot][kind] = factory

    def add_result_lines(self, kind: Kind, factory: LinesFactory) -> None:
        """Put lines under the score on the end screen of another feature's kind of game."""
        self._result_lines[kind].append(factory)

    async def buttons_in(self, slot: ButtonSlot, viewer: Viewer, board: Board) -> list[Button]:
        """The button in a slot of this board, as a list of one or none."""
        factory = self._buttons[slot].get(board.kind)
        with suppress(DatabaseUnavailable):  # the move is saved, so its board must be shown
            if factory and (button := await factory(viewer, board)):
                return [button]
        return []

    def title(self, board: Board) -> str:
        return self.presentations[board.kind].title(board)

    def _move_buttons(
        self, board: Board, hinted: Move | None = None, *, enabled: bool = True
    ) -> list[list[Button]]:
        press = partial(self.presentations[board.kind].move, board.game, board.revision)
        return move_buttons(board.sight, board.style, press, hinted, enabled=enabled)

    def _message(
        self, viewer: Viewer, board: Board, lines: list[str], rows: list[list[Button]]
    ) -> Message:
        sight = board.sight
        presentation = self.presentations[board.kind]
        footer = terms.join_labels(
            not board.kind.shared and names.plain(viewer.player.name),
            board.difficulty and _(terms.DIFFICULTIES[board.difficulty]),
            sight.mode is Mode.FACE_DOWN and _("face down"),
            sight.wrap and _("wrap"),
            presentation.tag and _(presentation.tag),
            board.assisted and _("assisted"),
        )
        colour = captions.colour(board) if board.outcome else BLURPLE
        page = embed(presentation.title(board), lines, colour).set_footer(text=footer)
        return Message(embed=page, rows=[row for row in rows if row])

    def _table(self, board: Board) -> list[str]:
        cards = pyramid.draw(board.sight, board.style, self.emoji)
        return [cards, captions.score_line(board.sight), captions.counter(board)]

    def _notes(self, board: Board, note: BoardNote) -> list[str]:
        if note.hinted is not None:
            return list(note.lines)
        notes = list(note.lines)
        opening = self.presentations[board.kind].opening
        if board.unwinnable:
            notes.append(_("**This deal cannot be won**, so play for points."))
        if opening and board.opening:
            notes.append(_(opening))
        if board.newcomer:
            notes.append(f"*{pyramid.rule(board.style, self.emoji)}*")
        return notes

    async def _playing(self, viewer: Viewer, board: Board, note: BoardNote) -> Message:
        aids = [_undo(board)] if board.kind.undo else []
        aids += await self.buttons_in(ButtonSlot.HINT, viewer, board)
        last = [Button(_("Give up"), buttons.ASK_GIVE_UP(board.game, board.revision))]
        if not board.auto_draw:
            style = ButtonStyle.primary if note.offers_auto_draw else ButtonStyle.secondary
            last.append(Button(_("Auto-draw"), buttons.AUTO_DRAW(board.game), style=style))
        # A phone fits three in a row, so there is room for one more.
        row_with_room = aids or last
        if note.button:
            row_with_room.append(note.button)
        elif board.newcomer:
            row_with_room += await self.buttons_in(ButtonSlot.LESSON, viewer, board)
        if note.harmless_button:
            last.append(note.harmless_button)
        lines = self._table(board)
        lines += await _lines_from([self.presentations[board.kind].extra_lines], viewer, board)
        if notes := self._notes(board, note):
            lines += [SPACER, *notes]
        return self._message(
            viewer, board, lines, [*self._move_buttons(board, note.hinted), aids, last]
        )

    def asking_to_give_up(self, viewer: Viewer, board: Board) -> Message:
        give_up = buttons.GIVE_UP(board.game, board.revision)
        keep_playing = buttons.KEEP_PLAYING(board.game, board.revision)
        note = _("**Give up?** The game ends with the score it has now.")
        if board.kind.one_try:
            note = _("**Give up?** The game ends with the score it has now. This is your only try.")
        rows = [
            # On a shared board, a question left unanswered must not stop the others.
            *self._move_buttons(board, enabled=board.kind.shared),
            [Button(_("Give up now"), give_up, style=ButtonStyle.danger)],
            [Button(_("Keep playing"), keep_playing, style=ButtonStyle.primary)],
        ]
        return self._message(viewer, board, [*self._table(board), SPACER, note], rows)

    async def _ended(self, viewer: Viewer, board: Board, note: BoardNote) -> Message:
        presentation = self.presentations[board.kind]
        lines = captions.result(board, await _lines_from([presentation.headline], viewer, board))
        further = [*self._result_lines[board.kind], presentation.extra_lines]
        lines += await _lines_from(further, viewer, board)
        if board.sight.cards_left:
            cards = [pyramid.draw(board.sight, board.style, self.emoji, live=False)]
            cards += filter(None, [captions.auto_drawn(board.auto_drawn, board.style)])
            # A listener should not sit through the table to hear how it ended.
            lines = [*lines, *cards] if board.style is Style.SPOKEN else [*cards, SPACER, *lines]
        harmless = await self.buttons_in(ButtonSlot.REVIEW, viewer, board)
        harmless += await self.buttons_in(ButtonSlot.COMPARE, viewer, board)
        harmless += await self.buttons_in(ButtonSlot.OFFER, viewer, board)
        harmless += [note.button] if note.button else []
        guarded = [_undo(board)] if board.moves_after_undo is not None else []
        for slot in (ButtonSlot.SHARE, ButtonSlot.NEW_GAME, ButtonSlot.OTHER_MODE):
            guarded += await self.buttons_in(slot, viewer, board)
        return self._message(viewer, board, [*lines, *note.lines], [harmless, guarded])

    async def current(self, viewer: Viewer, board: Board, note: BoardNote = NO_NOTE) -> Message:
        """The live board, or the end screen if the game is over."""
        return await (self._ended if board.outcome else self._playing)(viewer, board, note)

    def not_yours(self, refusal: NotYours) -> Message:
        """The answer to a press on someone else's board."""
        if refusal.kind.shared:
            return Message(_("Anyone can play this board, but only its starter can do that."))
        if refusal.game is None:
            onlooker_button = self.presentations[refusal.kind].onlooker_button
            return Message(
                _("That is someone else's game."),
                rows=[[onlooker_button()]] if onlooker_button else [],
            )
        same = Button(
            _("Play this deal"), buttons.SAME_DEAL(refusal.game), style=ButtonStyle.primary
        )
        text = _("That is someone else's game. Try the same deal yourself?")
        return Message(text, rows=[[same]])
