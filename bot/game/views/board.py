"""A game's message: the live board, the question before giving up, and the end screen.

A live board has the same rows all game, because a row that came or went would move the rest.
Its last row has nothing that a double tap from the screen before could do harm with.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from discord import ButtonStyle

from bot.engine.rules import Mode
from bot.game import buttons
from bot.game.kinds import Kind
from bot.game.model import Board, Outcome, Style
from bot.game.refusals import NotYours
from bot.game.views import captions, picturing, terms
from bot.game.views.board_parts import (
    NO_NOTE,
    BoardNote,
    BoardPresentation,
    ButtonFactory,
    ButtonSlot,
)
from bot.game.views.controls import fit_in_a_row, move_buttons, with_one_blue
from bot.game.views.emoji import EmojiSet
from bot.game.views.styles import STYLES, Viewer
from bot.game.views.table import Marks, Table
from bot.platform.discord.messages import BLURPLE, Button, Message, Picture, embed
from bot.text import names
from bot.text.language import _


def _undo(board: Board) -> Button:
    press = buttons.UNDO(board.game, board.revision, board.moves_after_undo or 0)
    return Button(_("Undo"), press, enabled=board.moves_after_undo is not None)


class BoardScreens:
    """Draws boards, with the presentations and buttons that features have added."""

    def __init__(self, emoji: EmojiSet, kinds: Sequence[Kind]) -> None:
        self.emoji = emoji
        self.presentations = {kind: BoardPresentation() for kind in kinds}
        self._buttons: dict[ButtonSlot, dict[Kind, ButtonFactory]] = defaultdict(dict)

    def add_button(self, slot: ButtonSlot, kinds: Iterable[Kind], factory: ButtonFactory) -> None:
        """Put a button on the boards of these kinds of game. A slot holds one button for a kind."""
        for kind in kinds:
            if kind in self._buttons[slot]:
                raise ValueError(f"The {slot.name} slot of a {kind.name} board is already taken")
            self._buttons[slot][kind] = factory

    def buttons_in(
        self, slot: ButtonSlot, viewer: Viewer, board: Board, note: BoardNote = NO_NOTE
    ) -> list[Button]:
        """The button in a slot of this board, as a list of one or none."""
        factory = self._buttons[slot].get(board.kind)
        button = note.extras.buttons.get(slot) or (factory(viewer, board) if factory else None)
        return [button] if button else []

    def title(self, board: Board) -> str:
        return self.presentations[board.kind].title(board)

    def _move_buttons(
        self, board: Board, table: Table, *, enabled: bool = True, muted: bool = False
    ) -> list[list[Button]]:
        press = partial(self.presentations[board.kind].move, board.game, board.revision)
        return move_buttons(table, board.style, self.emoji, press, enabled=enabled, muted=muted)

    def _message(
        self,
        viewer: Viewer,
        board: Board,
        lines: list[str],
        rows: list[list[Button]],
        picture: Picture | None,
    ) -> Message:
        sight = board.sight
        presentation = self.presentations[board.kind]
        footer = terms.join_labels(
            not board.kind.shared and names.plain(viewer.player.name),
            board.difficulty and _(terms.DIFFICULTIES[board.difficulty]),
            sight.mode is Mode.FACE_DOWN and _("face down"),
            sight.mode is Mode.FACE_DOWN and bool(picture) and not board.outcome and _("● gone by"),
            sight.wrap and terms.wrap_label(),
            presentation.tag and _(presentation.tag),
            board.assisted and board.rescues is None and _("assisted"),
        )
        colour = captions.colour(board) if board.outcome else BLURPLE
        page = embed(presentation.title(board), lines, colour).set_footer(text=footer)
        return Message(embed=page, rows=[row for row in rows if row], picture=picture)

    def _notes(self, board: Board, note: BoardNote, style: Style) -> list[str]:
        """The lines below the table. A phone has room for few, so a note takes the rule's place."""
        if note.hinted is not None:
            return list(note.lines)
        notes = list(note.lines)
        if board.crossed:
            notes.append(captions.stopped(board.sight, board.crossed[-1], style))
            return (
                [*notes, _("That was bad luck, so it is not counted.")]
                if board.was_bad_luck
                else notes
            )
        opening = self.presentations[board.kind].opening
        if board.unwinnable:
            notes.append(_("**This deal cannot be won**, so play for points."))
        if opening and board.opening:
            notes.append(_(opening))
        if board.newcomer and not (note.lines or board.unwinnable):
            notes.append(captions.for_a_newcomer(style, self.emoji))
        return notes

    def _aids(self, viewer: Viewer, board: Board) -> list[Button]:
        undo = [_undo(board)] if board.kind.undo else []
        return undo + self.buttons_in(ButtonSlot.HINT, viewer, board)

    def _last_rows(self, viewer: Viewer, board: Board, note: BoardNote) -> list[list[Button]]:
        """The rows below the move buttons: Undo and Hint if it has them, and then Give up."""
        if board.kind.stops_losing_moves:
            back = [Button(_("Result"), buttons.RESUME(board.continues))] if board.continues else []
            return [[*back, Button(_("How to play"), buttons.HELP())]]
        aids = self._aids(viewer, board)
        last = [Button(_("Give up"), buttons.ASK_GIVE_UP(board.game, board.revision))]
        if note.button:
            last.append(note.button)
        if note.help_button:
            aids.append(note.help_button)
        elif board.newcomer:
            row = aids or last
            lesson = self.buttons_in(ButtonSlot.LESSON, viewer, board)
            row += lesson if len(row) < 3 and fit_in_a_row(row + lesson) else []
        return [aids, last]

    def _playing(self, viewer: Viewer, board: Board, note: BoardNote) -> Message:
        style = viewer.style_for_play(board.style)
        marks = Marks(hinted=note.hinted, crossed=board.crossed)
        notes = [*note.extras.lines, *self._notes(board, note, style)]
        compact = len(notes) > 1 or bool(note.lines) or board.newcomer
        table = Table(sight=board.sight, gone=board.gone, marks=marks, compact=compact)
        auto_drawn = 0 if board.opening else len(board.auto_drawn)
        figures = captions.figures(board.sight, rescues=board.rescues, auto_drawn=auto_drawn)
        lines = [STYLES[style].table(table, self.emoji), figures]
        rows = self._move_buttons(board, table) + self._last_rows(viewer, board, note)
        return self._message(viewer, board, lines + notes, rows, STYLES[style].picture(table))

    def asking_to_give_up(self, viewer: Viewer, board: Board) -> Message:
        give_up = buttons.GIVE_UP(board.game, board.revision)
        keep_playing = buttons.KEEP_PLAYING(board.game, board.revision)
        note = _("**Give up?** This score will stand.")
        if board.kind.one_try:
            note = _("**Give up?** This is your only try.")
        table = Table(sight=board.sight, gone=board.gone, compact=True)
        rows = [
            # On a shared board, a question left unanswered must not stop the others.
            *self._move_buttons(board, table, enabled=board.kind.shared, muted=True),
            [Button(_("Give up now"), give_up, style=ButtonStyle.danger)],
            [Button(_("Keep playing"), keep_playing, style=ButtonStyle.primary)],
        ]
        style = viewer.style_for_play(board.style)
        picture = STYLES[style].picture(table)
        cards = [] if picture else [STYLES[style].table(table, self.emoji)]
        lines = [*cards, captions.figures(board.sight), note]
        return self._message(viewer, board, lines, rows, picture)

    def _end_rows(self, viewer: Viewer, board: Board, note: BoardNote) -> list[list[Button]]:
        def slot(which: ButtonSlot) -> list[Button]:
            return self.buttons_in(which, viewer, board, note)

        review = slot(ButtonSlot.REVIEW)
        others = slot(ButtonSlot.COMPARE) + slot(ButtonSlot.OTHERS)
        upper = [*review, *others, *([note.button] if note.button else slot(ButtonSlot.OFFER))]
        second_chance = slot(ButtonSlot.SECOND_CHANCE)
        share = [] if viewer.alone else slot(ButtonSlot.SHARE)
        new_game = slot(ButtonSlot.NEW_GAME)
        lower = [*second_chance, *share, *new_game, *slot(ButtonSlot.OTHER_MODE)]
        while len(lower) > 2 and not fit_in_a_row(lower):
            lower.pop()
        next_try = slot(ButtonSlot.NEXT_TRY)
        rows = [upper, second_chance, share + next_try] if next_try else [upper, lower]
        if board.moves_after_undo is not None:
            if board.outcome is Outcome.GAVE_UP:  # a second tap on Give up now lands on `upper`
                rows.insert(0, [_undo(board)])
            else:
                upper.insert(0, _undo(board))
        if len(upper) > 3:
            rows.insert(0, [upper.pop()])
        likeliest = [*next_try, *second_chance, *share, *([] if board.win else review)]
        likeliest += [*new_game, *others]
        return with_one_blue(rows, next(iter(likeliest), None))

    def _ended(self, viewer: Viewer, board: Board, note: BoardNote) -> Message:
        lines = [*captions.result(board, note.extras.headline), *note.extras.lines]
        lines += note.extras.last_lines
        picture = None
        has_picture = STYLES[viewer.style_for_advice(board.style)].has_picture
        # A win's picture gives away the winning line, and a shared board is a post for everyone.
        if board.win and has_picture and not board.kind.shared:
            picture = picturing.of_win(board.win, perfect=captions.is_perfect(board))
            lines.append(_("*Each bar is a run.*"))
        if viewer.alone and self.buttons_in(ButtonSlot.SHARE, viewer, board, note):
            lines.append(captions.share_elsewhere(viewer.player.server or note.extras.home_server))
        rows = self._end_rows(viewer, board, note)
        return self._message(viewer, board, [*lines, *note.lines], rows, picture)

    def current(self, viewer: Viewer, board: Board, note: BoardNote = NO_NOTE) -> Message:
        """The live board, or the end screen if the game is over."""
        return (self._ended if board.outcome else self._playing)(viewer, board, note)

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
