"""A game's message: the live board, the question before giving up, and the end screen.

A live board has the same rows all game, because a row that came or went would move the rest.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeAlias

from discord import ButtonStyle

from bot.engine.rules import Mode, Move
from bot.game import buttons
from bot.game.kinds import Kind
from bot.game.model import Board, Player, Style
from bot.game.refusals import NotYours
from bot.game.views import captions, pyramid, terms
from bot.game.views.controls import eight
from bot.game.views.emoji import EmojiSet
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import BLURPLE, SPACER, Button, Message, embed
from bot.text import names
from bot.text.language import N_, _


class Viewer(NamedTuple):
    player: Player
    alone: bool = False  # nobody else could see a post here


class Spot(Enum):
    """A place on a board for a feature's button."""

    HINT = auto()
    TEACH = auto()
    # On an end screen. The first two are just where the last tap fell, so they must be harmless.
    REVIEW = auto()
    FURTHER = auto()
    POST = auto()
    ANOTHER = auto()
    ONWARD = auto()


Offer: TypeAlias = Callable[[Viewer, Board], Awaitable[Button | None]]


class Aside(NamedTuple):
    """Something said on one showing of a board, until the next tap."""

    lines: Sequence[str] = ()
    button: Button | None = None
    hinted: Move | None = None
    harmless_button: Button | None = None  # for the last row


NO_ASIDE = Aside()


def deal_title(board: Board) -> str:
    return _("Deal #{number}", number=board.deal)


class Look(NamedTuple):
    """How one kind of game is presented. Its text is translated when shown."""

    title: Callable[[Board], str] = deal_title
    tag: str | None = None  # for the footer
    opening: str | None = None  # said until the first choice
    unfinished: str = N_("You have another game of this deal in progress.")
    way_in: Callable[[], Button] | None = None  # for an onlooker, while the deal is sealed
    # Further lines for any showing of its board, live or ended, already translated.
    remarks: Callable[[Viewer, Board], Awaitable[list[str]]] | None = None
    move: Action = buttons.MOVE


def resume_button(game: int) -> Button:
    return Button(_("Resume"), buttons.RESUME(game))


def _undo(board: Board) -> Button:
    press = buttons.UNDO(board.game, board.revision, board.kept_by_undo or 0)
    return Button(_("Undo"), press, enabled=board.kept_by_undo is not None)


class BoardScreens:
    def __init__(self, emoji: EmojiSet) -> None:
        self.emoji = emoji
        self.looks: dict[Kind, Look] = defaultdict(Look)
        self._offers: dict[Spot, list[Offer]] = defaultdict(list)

    def offer(self, spot: Spot, offer: Offer) -> None:
        """A spot goes to the first feature that has a button for it."""
        self._offers[spot].append(offer)

    async def offered(self, spot: Spot, viewer: Viewer, board: Board) -> list[Button]:
        for offer in self._offers[spot]:
            if button := await offer(viewer, board):
                return [button]
        return []

    def title(self, board: Board) -> str:
        return self.looks[board.kind].title(board)

    def _eight(
        self, board: Board, hinted: Move | None = None, enabled: bool = True
    ) -> list[list[Button]]:
        press = partial(self.looks[board.kind].move, board.game, board.revision)
        return eight(board.sight, board.style, press, hinted, enabled)

    def _message(
        self, viewer: Viewer, board: Board, lines: list[str], rows: list[list[Button]]
    ) -> Message:
        sight, look = board.sight, self.looks[board.kind]
        footer = terms.dotted(
            not board.kind.shared and names.plain(viewer.player.name),
            board.difficulty and _(terms.DIFFICULTIES[board.difficulty]),
            sight.mode is Mode.FACE_DOWN and _("face down"),
            sight.wrap and _("wrap"),
            look.tag and _(look.tag),
            board.assisted and _("assisted"),
        )
        colour = captions.colour(board) if board.outcome else BLURPLE
        page = embed(look.title(board), lines, colour).set_footer(text=footer)
        return Message(embed=page, rows=[row for row in rows if row])

    def _table(self, board: Board) -> list[str]:
        cards = pyramid.draw(board.sight, board.style, self.emoji)
        return [cards, captions.tally(board.sight), captions.counter(board)]

    def _notes(self, board: Board, aside: Aside) -> list[str]:
        if aside.hinted is not None:
            return list(aside.lines)
        notes, opening = list(aside.lines), self.looks[board.kind].opening
        if board.unwinnable:
            notes.append(_("**This deal cannot be won**, so play for points."))
        if opening and board.opening:
            notes.append(_(opening))
        if board.newcomer:
            notes.append(f"*{pyramid.rule(board.style, self.emoji)}*")
        return notes

    async def _playing(self, viewer: Viewer, board: Board, aside: Aside) -> Message:
        aids = [_undo(board)] if board.kind.undo else []
        aids += await self.offered(Spot.HINT, viewer, board)
        last = [Button(_("Give up"), buttons.ASK_GIVE_UP(board.game, board.revision))]
        if not board.auto_draw:
            last.append(Button(_("Auto-draw"), buttons.AUTO_DRAW(board.game)))
        # A phone fits three in a row, so there is room for one more.
        if aside.button:
            (aids or last).append(aside.button)
        elif board.newcomer:
            (aids or last).extend(await self.offered(Spot.TEACH, viewer, board))
        last += filter(None, [aside.harmless_button])
        lines = self._table(board)
        if remarks := self.looks[board.kind].remarks:
            lines += await remarks(viewer, board)
        if notes := self._notes(board, aside):
            lines += [SPACER, *notes]
        return self._message(viewer, board, lines, [*self._eight(board, aside.hinted), aids, last])

    def asking_to_give_up(self, viewer: Viewer, board: Board) -> Message:
        at = (board.game, board.revision)
        note = _("**Give up?** The game ends with the score it has now.")
        if board.kind.one_try:
            note = _("**Give up?** The game ends with the score it has now. This is your only try.")
        rows = [
            # On a shared board, a question left unanswered must not stop the others.
            *self._eight(board, enabled=board.kind.shared),
            [Button(_("Give up now"), buttons.GIVE_UP(*at), ButtonStyle.danger)],
            [Button(_("Keep playing"), buttons.KEEP_PLAYING(*at), ButtonStyle.primary)],
        ]
        return self._message(viewer, board, [*self._table(board), SPACER, note], rows)

    async def _ended(self, viewer: Viewer, board: Board, aside: Aside) -> Message:
        lines = captions.result(board)
        if remarks := self.looks[board.kind].remarks:
            lines += await remarks(viewer, board)
        if board.sight.cards_left:
            cards = [pyramid.draw(board.sight, board.style, self.emoji, live=False)]
            cards += filter(None, [captions.went_by(board.went_by, board.style)])
            # A listener should not sit through the table to hear how it ended.
            lines = [*lines, *cards] if board.style is Style.SPOKEN else [*cards, SPACER, *lines]
        harmless = await self.offered(Spot.REVIEW, viewer, board)
        harmless += await self.offered(Spot.FURTHER, viewer, board)
        harmless += [aside.button] if aside.button else []
        weighty = [_undo(board)] if board.kept_by_undo is not None else []
        for spot in (Spot.POST, Spot.ANOTHER, Spot.ONWARD):
            weighty += await self.offered(spot, viewer, board)
        return self._message(viewer, board, [*lines, *aside.lines], [harmless, weighty])

    async def current(self, viewer: Viewer, board: Board, aside: Aside = NO_ASIDE) -> Message:
        return await (self._ended if board.outcome else self._playing)(viewer, board, aside)

    def not_yours(self, refusal: NotYours) -> Message:
        if refusal.kind.shared:
            return Message(_("Anyone can play this board, but only its starter can do that."))
        if refusal.game is None:
            way_in = self.looks[refusal.kind].way_in
            return Message(_("That is someone else's game."), rows=[[way_in()]] if way_in else [])
        same = Button(_("Play this deal"), buttons.SAME_DEAL(refusal.game), ButtonStyle.primary)
        text = _("That is someone else's game. Try the same deal yourself?")
        return Message(text, rows=[[same]])
