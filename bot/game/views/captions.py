"""The lines of text on a board."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.pyramid import PLACES, REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Move
from bot.engine.sight import Sight
from bot.game.model import Board, Outcome, Style
from bot.game.views import terms
from bot.platform.discord.messages import GOLD, GREEN, GREY
from bot.text.formats import capitalised, in_order
from bot.text.language import _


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


def is_perfect(board: Board) -> bool:
    return board.sight.score == board.best and board.rescues is None


def colour(board: Board) -> int:
    if board.outcome is not Outcome.WON:
        return GREY
    return GOLD if is_perfect(board) else GREEN


def how_it_ended(board: Board) -> str:
    """An end screen's headline. A shared board's is read by everyone, so it addresses nobody."""
    cleared = terms.cleared(PLACES - board.sight.cards_left)
    match board.outcome:
        case Outcome.WON if board.kind.shared:
            return (
                _("**A perfect game!** ⭐") if is_perfect(board) else _("**Pyramid cleared!** 🎉")
            )
        case Outcome.WON if board.sight.score == board.best:
            return _("**You won with a perfect game!** ⭐")
        case Outcome.WON:
            return _("**You won!** 🎉")
        case Outcome.GAVE_UP:
            return terms.join_labels(
                cleared, _("given up") if board.kind.shared else _("you gave up")
            )
        case Outcome.CLOSED:
            return terms.join_labels(cleared, _("time ran out"))
        case _:
            return terms.join_labels(cleared, _("game lost"))


def stopped(sight: Sight, move: Move, style: Style) -> str:
    """The line under a move that has just been crossed out."""
    if move == DRAW:
        return _("✋ **Drawing** loses. Try a card.")
    place = next(place for place, _rest in REMOVALS[sight.shape] if SLOT_OF[place] == move)
    card = capitalised(terms.card_name(sight.pyramid[place], style))
    return _("✋ **{card}** loses. Try another move.", card=card)


def rescue_line(sight: Sight, rescues: int) -> str:
    return _("Rescues **{count}** · Left **{left}**", count=rescues, left=sight.cards_left)


def result(board: Board, headline: Sequence[str] = ()) -> list[str]:
    """The end screen's lines: how the game ended, and its score against the best."""
    if board.rescues is not None:
        cleared = terms.cleared_with(board.rescues) if board.rescues else _("**Cleared.**")
        return [f"🎉 {cleared}"]
    lines = [
        *(headline or [how_it_ended(board)]),
        terms.against_best(board.sight.score, board.best or 0),
    ]
    if board.cleared_with is not None:
        lines.append(f"✋ {terms.cleared_with(board.cleared_with)}")
    if board.win:
        longest = max(map(len, board.win.runs))
        lines.append(
            _("Runs **{runs}** · longest **{cards}**", runs=len(board.win.runs), cards=longest)
        )
    return [*lines, _("This deal could not be won.")] if board.unwinnable else lines


def share_elsewhere(server: int | None) -> str:
    """In place of Share, where nobody else would see the post."""
    if server is None:
        return _("To share this, type `/escalator-daily` in a server.")
    link = f"https://discord.com/channels/{server}"
    return _("To share this, type `/escalator-daily` in [your server]({link}).", link=link)


def cancelled() -> str:
    return _("Cancelled.")
