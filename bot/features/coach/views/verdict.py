"""Where a game was lost and why, or where its points went."""

from bot.engine.cards import Card
from bot.engine.review import Slip
from bot.engine.scoring import is_winning
from bot.engine.sight import Sight
from bot.features.coach.model import FAIR_DEPTH, Analysis, Lookahead, RetryBoard, VisibleClue
from bot.features.coach.views.hints import advice
from bot.game.model import Board, Style
from bot.game.views.board import NO_NOTE, BoardNote
from bot.game.views.terms import card_in_sight, line_text
from bot.text.language import _, ngettext

LISTED_SLIPS = 3
SHOWN_MOVES = 10


def lost_at(move: int, played: Card | None, sight: Sight, style: Style) -> str:
    if played is None:
        return _("Lost at **move {move}**, by drawing.", move=move)
    card = card_in_sight(played, sight, style)
    return _("Lost at **move {move}**, by playing {card}.", move=move, card=card)


def kept_alive(better: Card | None, sight: Sight, style: Style) -> str:
    if better is None:
        return _("**Drawing** kept it alive.")
    return _("**Playing {card}** kept it alive.", card=card_in_sight(better, sight, style))


def _cleared(line: list[Card | None]) -> int:
    return len(line) - line.count(None)


def _short(line: list[Card | None], style: Style) -> str:
    return line_text(line[:SHOWN_MOVES], style) + ("…" if len(line) > SHOWN_MOVES else "")


def lines_compared(seen: Lookahead, style: Style) -> list[str]:
    """What the better move and the played move each clear."""
    depth = seen.depth
    better = seen.better
    played = seen.played
    return [
        ngettext("Looking {count} stock card ahead:", "Looking {count} stock cards ahead:", depth)
        if depth
        else _("With no need to look at the stock:"),
        ngettext(
            "✓ It clears **{count}**: {line}",
            "✓ It clears **{count}**: {line}",
            _cleared(better),
            line=_short(better, style),
        ),
        ngettext(
            "✗ Yours clears **{count}**: {line}",
            "✗ Yours clears **{count}**: {line}",
            _cleared(played),
            line=_short(played, style),
        ),
    ]


def _why(analysis: Analysis, sight: Sight, style: Style) -> list[str]:
    match analysis.reason:
        case Lookahead(depth=depth) if depth > FAIR_DEPTH:
            hard = ngettext(
                "It was hard to see: it pays off only {count} stock card ahead.",
                "It was hard to see: it pays off only {count} stock cards ahead.",
                depth,
            )
            return [hard]
        case Lookahead() as seen:
            return lines_compared(seen, style)
        case VisibleClue(hint=hint) if hint:
            return [_("It was a **bad choice**, by the cards showing."), advice(hint, sight, style)]
    return [_("It was **bad luck**: nothing showing pointed the way.")]


def _slip(slip: Slip, sight: Sight, style: Style) -> str:
    at = {"cost": slip.cost, "move": slip.number}
    if slip.better is None:
        return _("**−{cost}** move {move}: a draw was better", **at)
    card = card_in_sight(slip.better, sight, style)
    return _("**−{cost}** move {move}: {card} was better", card=card, **at)


def verdict(board: Board, analysis: Analysis) -> list[str]:
    """The lines that say where the game was lost and why, or where its points went."""
    review = analysis.review
    style = board.style
    if fatal := review.fatal:
        sight = analysis.sights[fatal.number]
        return [
            lost_at(fatal.number, fatal.played, sight, style),
            kept_alive(fatal.better, sight, style),
            *_why(analysis, sight, style),
        ]
    lines = []
    if not is_winning(review.best_score):
        lines.append(_("This deal could not be won."))
    elif board.sight.cards_left:
        move = board.moves_made
        lines.append(_("It could still be won when it ended, after move {move}.", move=move))
    costliest = sorted(review.slips, key=lambda slip: -slip.cost)[:LISTED_SLIPS]
    slips = sorted(costliest, key=lambda slip: slip.number)
    if slips:
        lines.append(_("Where the points went:"))
    lines += [_slip(slip, analysis.sights[slip.number], style) for slip in slips]
    if rest := sum(slip.cost for slip in review.slips if slip not in slips):
        lines.append(_("**−{cost}** in smaller slips", cost=rest))
    return lines


def for_retry(retry: RetryBoard) -> BoardNote:
    """The review's advice, repeated on the new board because the review has scrolled away."""
    sight = retry.board.sight
    style = retry.board.style
    if retry.best is None:
        return NO_NOTE
    if retry.analysis:
        lines = [kept_alive(retry.card, sight, style), *_why(retry.analysis, sight, style)]
    elif retry.card:
        lines = [
            _("**Playing {card}** is best here.", card=card_in_sight(retry.card, sight, style))
        ]
    else:
        lines = [_("**Drawing** is best here.")]
    return BoardNote([f"💡 {lines[0]}", *lines[1:]], hinted=retry.best)
