"""The lines of text on a board."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.sight import Sight
from bot.game.model import Board, Outcome, Style
from bot.game.views import terms
from bot.platform.discord.messages import GOLD, GREEN, GREY
from bot.text.formats import in_order
from bot.text.language import _, ngettext


def score_line(sight: Sight) -> str:
    return _(
        "Score **{score}** · Run **{run}** · Left **{left}**",
        score=sight.score,
        run=sight.run,
        left=sight.cards_left,
    )


def auto_drawn(cards: Sequence[Card], style: Style) -> str | None:
    if not cards:
        return None
    name = terms.card_in_words if style is Style.SPOKEN else terms.SHORT.__getitem__
    # Translators: the cards that Auto-draw has just drawn.
    return _("Drew {cards}", cards=in_order(map(name, cards)))


def counter(board: Board) -> str:
    """The number of the move about to be made, and what Auto-draw has just drawn."""
    move = _("Move **{move}**", move=board.moves_made + 1)
    return terms.join_labels(move, auto_drawn(board.auto_drawn, board.style))


def colour(board: Board) -> int:
    if board.outcome is not Outcome.WON:
        return GREY
    return GOLD if board.sight.score == board.best else GREEN


def how_it_ended(board: Board) -> str:
    left = board.sight.cards_left
    match board.outcome:
        case Outcome.WON if board.sight.score == board.best:
            return _("**You won with a perfect game!** ⭐")
        case Outcome.WON:
            return _("**You won!** 🎉")
        case Outcome.GAVE_UP:
            return ngettext(
                "**You gave up**, with {count} card left.",
                "**You gave up**, with {count} cards left.",
                left,
            )
        case Outcome.CLOSED if board.day is None:
            return ngettext(
                "**Time ran out**, with {count} card left.",
                "**Time ran out**, with {count} cards left.",
                left,
            )
        case Outcome.CLOSED:
            return ngettext(
                "**The date closed**, with {count} card left.",
                "**The date closed**, with {count} cards left.",
                left,
            )
        case _:
            return ngettext(
                "**Game lost**, with {count} card left.",
                "**Game lost**, with {count} cards left.",
                left,
            )


def result(board: Board, headline: Sequence[str] = ()) -> list[str]:
    """The end screen's lines: how the game ended, and its score against the best."""
    lines = [
        *(headline or [how_it_ended(board)]),
        terms.against_best(board.sight.score, board.best or 0),
    ]
    if board.win:
        longest = max(map(len, board.win.runs))
        lines.append(
            _("Runs **{runs}** · longest **{cards}**", runs=len(board.win.runs), cards=longest)
        )
    return [*lines, _("This deal could not be won.")] if board.unwinnable else lines


def auto_draw_offer() -> str:
    return _("**Tired of drawing?** Tap **Auto-draw**, and I will draw whenever nothing plays.")


def auto_draw_is_on() -> str:
    return _("**Auto-draw is on**: when nothing plays, I draw for you. Settings turn it off.")


def cancelled() -> str:
    return _("Cancelled.")
