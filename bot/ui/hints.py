"""A hint, in one line."""

from bot.engine.hints import Hint, Reason
from bot.engine.rules import DRAW
from bot.service.values import Style
from bot.ui.words import card_name, counted, listed


def _why(hint: Hint, style: Style) -> str:
    cards = [card_name(card, style) for card in hint.cards]
    match hint.reason:
        case Reason.WINS:
            return "it clears the pyramid"
        case Reason.RUN:
            more = f" and {len(cards) - 3} more" if len(cards) > 3 else ""
            return f"it sets up {', '.join(cards[:3])}{more}"
        case Reason.UNCOVERS:
            return f"it uncovers {listed(cards)}"
        case Reason.LOOSENS:
            return f"it is in the way of {listed(cards)}"
        case Reason.FLIPS:
            return f"it turns over {counted(hint.amount, 'card')}"
        case Reason.END_RANK:
            return "Aces and Kings get few chances to play"
        case Reason.DIGS:
            return f"it holds up {counted(hint.amount, 'card')}"
        case Reason.ONLY_PLAY:
            return "it is the only card that plays"
        case Reason.STUCK if cards and hint.amount == 1:
            return f"it brings {cards[0]}, which takes {cards[1]}"
        case Reason.STUCK if cards:
            return f"{hint.amount} draws bring {cards[0]}, which takes {cards[1]}"
        case Reason.STUCK:
            return "nothing plays"
        case Reason.PLAY_LOSES:
            return f"playing {card_name(hint.card, style)} now loses the game"
        case Reason.PLAY_COSTS:
            return f"playing {card_name(hint.card, style)} now costs {hint.amount} points"


def hint_text(hint: Hint, style: Style) -> str:
    move = "Draw" if hint.move == DRAW else f"Play {card_name(hint.card, style)}"
    advice = f"💡 **{move}**: {_why(hint, style)}."
    if not hint.lost:
        return advice
    if hint.last_winnable is None:
        return f"This deal cannot be won, so play for points.\n{advice}"
    return f"**This game can no longer be won**: move {hint.last_winnable + 1} lost it.\n{advice}"
