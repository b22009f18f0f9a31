"""How a shared board looks, and what a player is told when their tap comes too late."""

from collections.abc import Awaitable, Callable

from bot.features.together import buttons
from bot.features.together.model import AlreadyDealt, NotPrivate, SharedTap, TapTooLate
from bot.game.model import Board, Style
from bot.game.views.board_parts import BoardPresentation, deal_title
from bot.game.views.terms import card_name, join_labels
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import Message
from bot.text.language import N_, _
from bot.text.names import escape, first_few

# With the longest names, this many fit in a plain message's 2,000 characters.
CREDITED = 20


def _who_played(board: Board, taps: list[SharedTap]) -> list[str]:
    if board.outcome:
        names = list({tap.player: tap.name for tap in taps}.values())
        return [_("Played by {names}.", names=first_few(names, CREDITED))] if names else []
    not_undone = [tap for tap in taps if tap.made < board.moves_made]
    if not not_undone:
        return [_("**Anyone here can play.**")]
    return [_("Last move: **{name}**", name=escape(not_undone[-1].name))]


def presentation(
    taps_on: Callable[[int, int | None], Awaitable[list[SharedTap]]],
) -> BoardPresentation:
    """How a shared board looks. `taps_on` gives the taps on a game."""

    async def who_played(viewer: Viewer, board: Board) -> list[str]:
        return _who_played(board, await taps_on(board.game, viewer.player.server))

    return BoardPresentation(
        title=lambda board: join_labels(_("Together"), deal_title(board)),
        tag=N_("anyone can play"),
        extra_lines=who_played,
        move=buttons.MOVE,
    )


def too_late(refusal: TapTooLate, style: Style) -> Message:
    if refusal.by is None:
        return Message(_("The board changed just before your tap, so that did not count."))
    name = escape(refusal.by)
    if refusal.card is None:
        return Message(_("**{name}** drew first, so your tap did not count.", name=name))
    card = card_name(refusal.card, style)
    return Message(
        _("**{name}** played {card} first, so your tap did not count.", name=name, card=card)
    )


def refusal(error: Exception) -> str | None:
    if isinstance(error, NotPrivate):
        return _("A shared board is public. Choose either `together` or `private`.")
    if isinstance(error, AlreadyDealt):
        return _("You have already dealt the next board.")
    return None
