"""The lines of text on a board."""

from collections.abc import Sequence

from bot.engine.pyramid import PLACES, REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Move
from bot.engine.sight import Sight
from bot.game.model import Board, Outcome, Style
from bot.game.views import terms
from bot.game.views.emoji import EmojiSet
from bot.game.views.styles import STYLES
from bot.platform.discord.messages import GOLD, GREEN, GREY
from bot.text.formats import capitalised
from bot.text.language import _, ngettext


def drawn(count: int) -> str | None:
    # Translators: how many cards Auto-draw has just drawn. Keep it short.
    return ngettext("**{count}** drawn", "**{count}** drawn", count) if count else None


def figures(sight: Sight, *, rescues: int | None = None, auto_drawn: int = 0) -> str:
    """A board's one line of figures. A draw ends a run, so the two never show together."""
    return terms.join_labels(
        rescues is None and _("Score **{score}**", score=sight.score),
        rescues is not None and _("Rescues **{count}**", count=rescues),
        _("Left **{left}**", left=sight.cards_left),
        rescues is None and sight.run > 0 and _("Run **{run}**", run=sight.run),
        drawn(auto_drawn),
    )


def for_a_newcomer(style: Style, emoji: EmojiSet) -> str:
    """What to tap, and how a game is lost."""
    stock = _("The stock goes by once. You lose if it is empty and no card plays.")
    return f"*{STYLES[style].what_to_tap(emoji)} {stock}*"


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
            return terms.join_labels(cleared, _("unfinished"))
        case _:
            return terms.join_labels(cleared, _("game lost"))


def stopped(sight: Sight, move: Move, style: Style) -> str:
    """The line under a move that has just been crossed out."""
    if move == DRAW:
        return _("✋ **Drawing** loses. Try a card.")
    place = next(place for place, _rest in REMOVALS[sight.shape] if SLOT_OF[place] == move)
    card = capitalised(STYLES[style].card(sight.pyramid[place]))
    return _("✋ **{card}** loses. Try another move.", card=card)


def result(board: Board, headline: Sequence[str] = ()) -> list[str]:
    """The end screen's lines: how the game ended, and its score against the best."""
    if board.rescues is not None:
        cleared = terms.cleared_with(board.rescues) if board.rescues else _("**Cleared.**")
        score = [] if board.continues else [terms.against_best(board.sight.score, board.best or 0)]
        return [f"🎉 {cleared}", *score]
    lines = [*(headline or [how_it_ended(board)])]
    if board.outcome is Outcome.LOST:
        pile = STYLES[board.style].card(board.sight.top)
        lines.append(_("The stock is empty, and no card plays on {card}.", card=pile))
    lines.append(terms.against_best(board.sight.score, board.best or 0))
    if board.cleared_with is not None:
        lines.append(terms.second_chance_took(board.cleared_with))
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
