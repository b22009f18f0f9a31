from bot.features.together import buttons
from bot.features.together.model import NotPrivate, Overtaken
from bot.features.together.service import SharedBoards
from bot.game.model import Board, Style
from bot.game.views.board import Look, Viewer, deal_title
from bot.game.views.terms import card_name, dotted
from bot.platform.discord.messages import Message
from bot.text.language import N_, _
from bot.text.names import escape, first_few

# With the longest names, what a plain message's 2,000 characters leave room for.
CREDITED = 20


def look(shared: SharedBoards) -> Look:
    async def players(viewer: Viewer, board: Board) -> list[str]:
        if board.outcome:
            names = await shared.everyone(board)
            return [_("Played by {names}.", names=first_few(names, CREDITED))] if names else []
        if (name := await shared.last_mover(board)) is None:
            return [_("**Anyone here can play.**")]
        return [_("Last move: **{name}**", name=escape(name))]

    return Look(
        lambda board: dotted(_("Together"), deal_title(board)),
        N_("anyone can play"),
        remarks=players,
        move=buttons.MOVE,
    )


def overtaken(refusal: Overtaken, style: Style) -> Message:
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
    return None
