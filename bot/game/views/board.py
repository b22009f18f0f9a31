"""A game's message: the live board, the question before giving up, and the end screen."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

import discord
from discord import ButtonStyle

from bot.engine.pyramid import REMOVALS, SLOT_OF, SLOTS
from bot.engine.rules import DRAW, Mode, Move
from bot.engine.sight import Sight
from bot.game import buttons
from bot.game.kinds import Kind
from bot.game.model import Board, Outcome, Player, Style, kept_by_undo
from bot.game.refusals import NotYours
from bot.game.views import pyramid, terms
from bot.game.views.emoji import EmojiSet
from bot.platform.discord.messages import BLURPLE, GOLD, GREEN, GREY, SPACER, Button, Message, embed
from bot.text import names
from bot.text.language import _, ngettext


class Viewer(NamedTuple):
    player: Player
    alone: bool = False  # nobody else could see a post here


class Spot(Enum):
    """A place on a board for a feature's button."""

    HINT = auto()
    REVIEW = auto()
    POST = auto()
    ANOTHER = auto()
    ONWARD = auto()


Offer: TypeAlias = Callable[[Viewer, Board], Awaitable[Button | None]]


def deal_title(board: Board) -> str:
    return _("Deal #{number}", number=board.deal)


class Look(NamedTuple):
    """How one kind of game is presented."""

    title: Callable[[Board], str] = deal_title
    tag: str | None = None  # for the footer
    way_in: Callable[[], Button] | None = None  # for an onlooker, while the deal is sealed


def tally(sight: Sight) -> str:
    return _(
        "Score **{score}** · Run **{run}** · Left **{left}**",
        score=sight.score,
        run=sight.run,
        left=sight.cards_left,
    )


def _eight(board: Board, hinted: Move | None, enabled: bool = True) -> list[list[Button]]:
    sight = board.sight
    # The placeholder is about as wide as a card's label, so its neighbours stay where they are.
    labels = [_("Empty") if board.style is Style.SPOKEN else "· · ·"] * SLOTS + [_("Draw")]
    for place, _rest in REMOVALS[sight.shape]:
        labels[SLOT_OF[place]] = terms.card_label(sight.pyramid[place], board.style)
    eight = []
    for move, label in enumerate(labels):
        legal = enabled and move in sight.moves
        # Draw stands out only when it is all there is to do.
        bright = legal and (move != DRAW or len(sight.moves) == 1)
        style = ButtonStyle.primary if bright else ButtonStyle.secondary
        press = buttons.MOVE(board.game, board.revision, move)
        eight.append(Button(label, press, ButtonStyle.success if move == hinted else style, legal))
    return [eight[:4], eight[4:]]


def _undo(board: Board) -> Button:
    keep = kept_by_undo(board.moves_made, board.outcome) or 0
    return Button(_("Undo"), buttons.UNDO(board.game, board.revision, keep), enabled=board.can_undo)


def _result(board: Board) -> tuple[str, int]:
    left = board.sight.cards_left
    match board.outcome:
        case Outcome.WON if board.sight.score == board.best:
            return _("⭐ **You won with a perfect game!**"), GOLD
        case Outcome.WON:
            return _("🎉 **You won!**"), GREEN
        case Outcome.GAVE_UP:
            return ngettext(
                "**You gave up**, with {count} card left.",
                "**You gave up**, with {count} cards left.",
                left,
            ), GREY
        case Outcome.CLOSED:
            return ngettext(
                "**The date closed**, with {count} card left.",
                "**The date closed**, with {count} cards left.",
                left,
            ), GREY
        case _:
            return ngettext(
                "**Game lost**, with {count} card left.",
                "**Game lost**, with {count} cards left.",
                left,
            ), GREY


class BoardScreens:
    def __init__(self, emoji: EmojiSet) -> None:
        self.emoji = emoji
        self.looks: dict[Kind, Look] = defaultdict(Look)
        self._offers: dict[Spot, list[Offer]] = defaultdict(list)

    def offer(self, spot: Spot, offer: Offer) -> None:
        """A spot goes to the first feature that has a button for it."""
        self._offers[spot].append(offer)

    async def _offered(self, spot: Spot, viewer: Viewer, board: Board) -> list[Button]:
        for offer in self._offers[spot]:
            if button := await offer(viewer, board):
                return [button]
        return []

    def title(self, board: Board) -> str:
        return self.looks[board.kind].title(board)

    def _embed(self, viewer: Viewer, board: Board, lines: list[str], colour: int) -> discord.Embed:
        sight, look = board.sight, self.looks[board.kind]
        footer = terms.dotted(
            names.plain(viewer.player.name),
            board.difficulty and _(terms.DIFFICULTIES[board.difficulty]),
            sight.mode is Mode.FACE_DOWN and _("face down"),
            sight.wrap and _("wrap"),
            look.tag and _(look.tag),
            board.assisted and _("assisted"),
        )
        return embed(look.title(board), lines, colour).set_footer(text=footer)

    def _live(self, viewer: Viewer, board: Board, note: str) -> discord.Embed:
        cards = pyramid.draw(board.sight, board.style, self.emoji)
        return self._embed(viewer, board, [cards, tally(board.sight), note], BLURPLE)

    async def playing(
        self, viewer: Viewer, board: Board, note: str | None = None, hinted: Move | None = None
    ) -> Message:
        controls = [_undo(board)] if board.kind.undo else []
        controls += await self._offered(Spot.HINT, viewer, board)
        controls.append(Button(_("Give up"), buttons.ASK_GIVE_UP(board.game, board.revision)))
        note = note or f"*{pyramid.rule(board.style, self.emoji)}*"
        return Message(
            embed=self._live(viewer, board, note), rows=[*_eight(board, hinted), controls]
        )

    def asking_to_give_up(self, viewer: Viewer, board: Board) -> Message:
        at = (board.game, board.revision)
        note = _("**Give up?** The game ends with the score it has now.")
        if board.kind.one_try:
            note = _("**Give up?** The game ends with the score it has now. This is your only try.")
        choices = [
            Button(_("Keep playing"), buttons.KEEP_PLAYING(*at), ButtonStyle.primary),
            Button(_("Give up now"), buttons.GIVE_UP(*at), ButtonStyle.danger),
        ]
        if board.kind.undo:
            choices.reverse()  # so that a doubled tap on Give up lands on Keep playing
        rows = [*_eight(board, None, enabled=False), choices]
        return Message(embed=self._live(viewer, board, note), rows=rows)

    async def _ended(self, viewer: Viewer, board: Board) -> Message:
        result, colour = _result(board)
        lines = [result, terms.against_best(board.sight.score, board.best or 0)]
        if board.sight.cards_left:
            lines[:0] = [pyramid.draw(board.sight, board.style, self.emoji, live=False), SPACER]
        this_game = await self._offered(Spot.REVIEW, viewer, board)
        this_game += [_undo(board)] if board.can_undo else []
        this_game += await self._offered(Spot.POST, viewer, board)
        what_next = await self._offered(Spot.ANOTHER, viewer, board)
        what_next += await self._offered(Spot.ONWARD, viewer, board)
        return Message(embed=self._embed(viewer, board, lines, colour), rows=[this_game, what_next])

    async def current(self, viewer: Viewer, board: Board) -> Message:
        return await (self._ended if board.outcome else self.playing)(viewer, board)

    def not_yours(self, refusal: NotYours) -> Message:
        if refusal.game is None:
            way_in = self.looks[refusal.kind].way_in
            return Message(_("That is someone else's game."), rows=[[way_in()]] if way_in else [])
        same = Button(_("Play this deal"), buttons.SAME_DEAL(refusal.game), ButtonStyle.primary)
        text = _("That is someone else's game. Try the same deal yourself?")
        return Message(text, rows=[[same]])
