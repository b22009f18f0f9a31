"""A board with a hint on it."""

from discord import ButtonStyle

from bot.engine.hints import Hint, Reason
from bot.engine.rules import DRAW
from bot.engine.sight import Sight
from bot.features.coach.model import Guess
from bot.features.coach.views import buttons
from bot.game.model import Board, Style
from bot.game.views.board_parts import BoardNote
from bot.game.views.styles import STYLES, Viewer, card_in_sight
from bot.platform.discord.messages import Button
from bot.text.formats import all_of, in_order
from bot.text.language import _, ngettext

NAMED_IN_A_RUN = 3


def hint_button(viewer: Viewer, board: Board) -> Button | None:
    return Button(_("Hint"), buttons.HINT(board.game, board.revision)) if board.can_hint else None


def advice(hint: Hint, sight: Sight, style: Style) -> str:
    """A hint as one sentence: the move, and why."""
    cards = [STYLES[style].card(card) for card in hint.cards]
    if hint.reason is Reason.STUCK:
        if not cards:
            return _("**Draw**: nothing plays.")
        return ngettext(
            "**Draw**: it brings {pile}, which takes {card}.",
            "**Draw**: {count} draws bring {pile}, which takes {card}.",
            hint.amount,
            pile=cards[0],
            card=cards[1],
        )
    card = card_in_sight(hint.card, sight, style)
    match hint.reason:
        case Reason.WINS:
            return _("**Play {card}**: it clears the pyramid.", card=card)
        case Reason.RUN if len(cards) > NAMED_IN_A_RUN:
            return ngettext(
                "**Play {card}**: it sets up {cards} and {count} more.",
                "**Play {card}**: it sets up {cards} and {count} more.",
                len(cards) - NAMED_IN_A_RUN,
                card=card,
                cards=in_order(cards[:NAMED_IN_A_RUN]),
            )
        case Reason.RUN:
            return _("**Play {card}**: it sets up {cards}.", card=card, cards=in_order(cards))
        case Reason.UNCOVERS:
            return _("**Play {card}**: it uncovers {cards}.", card=card, cards=all_of(cards))
        case Reason.LOOSENS:
            return _(
                "**Play {card}**: it is in the way of {cards}.", card=card, cards=all_of(cards)
            )
        case Reason.FLIPS:
            return ngettext(
                "**Play {card}**: it turns over {count} card.",
                "**Play {card}**: it turns over {count} cards.",
                hint.amount,
                card=card,
            )
        case Reason.END_RANK:
            return _("**Play {card}**: Aces and Kings get few chances to play.", card=card)
        case Reason.DIGS:
            return ngettext(
                "**Play {card}**: it holds up {count} card.",
                "**Play {card}**: it holds up {count} cards.",
                hint.amount,
                card=card,
            )
        case Reason.ONLY_PLAY:
            return _("**Play {card}**: it is the only card that plays.", card=card)
        case Reason.PLAY_LOSES:
            return _("**Draw**: playing {card} now loses the game.", card=card)
        case Reason.PLAY_COSTS:
            return ngettext(
                "**Draw**: playing {card} now costs {count} point.",
                "**Draw**: playing {card} now costs {count} points.",
                hint.amount,
                count=hint.amount,
                card=card,
            )


def _guess_note(board: Board, guess: Guess) -> BoardNote:
    hint = guess.hint
    said = advice(hint, board.sight, board.style)
    if guess.is_last_resort and hint.move == DRAW:
        said = _("**Draw**: you have seen that playing here loses.")
    elif guess.is_last_resort:
        card = card_in_sight(hint.card, board.sight, board.style)
        said = _("**Play {card}**: you have seen the other cards lose.", card=card)
    # Translators: {advice} is a whole hint, such as "Play 9♡: it turns over 2 cards."
    return BoardNote([_("💡 A guess. {advice}", advice=said)], hinted=hint.move)


def hint_note(board: Board, hint: Hint | Guess) -> BoardNote:
    if isinstance(hint, Guess):
        return _guess_note(board, hint)
    line = f"💡 {advice(hint, board.sight, board.style)}"
    if hint.last_winnable is None:
        lost = [_("This deal cannot be won, so play for points.")] if hint.lost else []
        return BoardNote([*lost, line], hinted=hint.move)
    move = hint.last_winnable + 1
    back = buttons.BACK(board.game, board.revision, hint.last_winnable)
    lines = [_("**No win is left**: move {move} lost it.", move=move), line]
    return BoardNote(
        lines, button=Button(_("Go back"), back, style=ButtonStyle.primary), hinted=hint.move
    )
