"""The game's terms, written the same way in every message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.engine.cards import DECK, RANK, Card
from bot.engine.grading import Difficulty
from bot.engine.pyramid import REMOVALS, ROWS
from bot.engine.rules import Mode
from bot.engine.scoring import is_winning
from bot.engine.sight import Sight
from bot.game.model import Style
from bot.text.formats import in_order
from bot.text.language import N_, _, ngettext, pgettext

RANK_LABELS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_RANK_WORDS = {0: N_("ace"), 10: N_("jack"), 11: N_("queen"), 12: N_("king")}
_SUIT_WORDS = {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")}
# Discord turns the filled suits into emoji that vanish on the dark theme. It leaves these alone.
_SUIT_SIGNS = {"C": "♧", "D": "♢", "H": "♡", "S": "♤"}

SHORT = {card: RANK_LABELS[RANK[card]] + _SUIT_SIGNS[card[1]] for card in DECK}
MODES = {Mode.FACE_UP: N_("Face up"), Mode.FACE_DOWN: N_("Face down")}
DIFFICULTIES = {
    Difficulty.EASY: N_("easy"),
    Difficulty.NORMAL: N_("normal"),
    Difficulty.HARD: N_("hard"),
    Difficulty.SHUFFLE: N_("shuffle"),
}


def rank_word(rank: int) -> str:
    return _(_RANK_WORDS[rank]) if rank in _RANK_WORDS else RANK_LABELS[rank]


def card_in_words(card: Card) -> str:
    """A card written out, such as "queen of hearts"."""
    return _("{rank} of {suit}", rank=rank_word(RANK[card]), suit=_(_SUIT_WORDS[card[1]]))


def card_label(card: Card, style: Style) -> str:
    """A card on a button. The label always begins with the rank."""
    if style is not Style.SPOKEN:
        return SHORT[card]
    rank = RANK_LABELS[RANK[card]]
    suit = _(_SUIT_WORDS[card[1]])
    # Translators: the rank is A, 2 to 10, J, Q or K, and must come first.
    return pgettext("a card, on a button", "{rank} of {suit}", rank=rank, suit=suit)


def card_name(card: Card, style: Style) -> str:
    """A card inside a sentence."""
    if style is not Style.SPOKEN:
        return SHORT[card]
    return pgettext("a card, inside a sentence", "the {card}", card=card_in_words(card))


def card_in_sight(card: Card, sight: Sight, style: Style) -> str:
    """A card inside a sentence. If its rank is exposed twice, words or a picture say which."""
    exposed = (sight.pyramid[place] for place, _rest in REMOVALS[sight.shape])
    same_rank = [other for other in exposed if RANK[other] == RANK[card]]
    name = card_name(card, style)
    if len(same_rank) < 2 or card not in same_rank or style is Style.PICTURE:
        return name
    if card == same_rank[0]:
        return _("{card} (left)", card=name)
    if card == same_rank[-1]:
        return _("{card} (right)", card=name)
    if len(same_rank) == 3:
        return _("{card} (middle)", card=name)
    if card == same_rank[1]:
        return _("{card} (second from left)", card=name)
    return _("{card} (second from right)", card=name)


def card_by_place(card: Card, sight: Sight, style: Style) -> str:
    """Any card in sight, inside a sentence. A board in words shows no suits, so this says where."""
    name = card_name(card, style)
    if style is Style.PICTURE:
        return name
    if card == sight.top:
        return _("{card} (pile)", card=name)
    if card in sight.stock:
        return _("{card} (stock)", card=name)
    row = next(row for row in ROWS if sight.pyramid.index(card) in row)
    return _("{card} (row {row})", card=name, row=len(row))


def steps_text(line: Iterable[Card | None], style: Style) -> str:
    """A line of play, such as "9♢, 8♤, draw ×3, Q♡". None in `line` is a draw."""
    steps = []
    for card, same in groupby(line):
        draws = len(list(same))
        if card:
            steps.append(card_name(card, style))
        elif draws > 1 and style is Style.SPOKEN:
            steps.append(ngettext("draw {count} time", "draw {count} times", draws))
        else:
            # Translators: one step in a list of moves, such as "9♢, draw, 8♤, draw ×3, Q♡".
            draw = pgettext("in a list of moves", "draw")
            steps.append(f"{draw} ×{draws}" if draws > 1 else draw)
    return in_order(steps)


def line_text(line: Iterable[Card | None], style: Style) -> str:
    """A line of play that is recommended."""
    return f"✓ {steps_text(line, style)}"


def wrap_label() -> str:
    # Translators: a rule, in a board's footer: Kings and Aces may be played on each other.
    return _("Kings join Aces")


def percent(score: int, best: int) -> int:
    """A score as a share of the best. It is rounded down, so that 100 always means perfect."""
    return 100 * score // best if best else 100


def points(score: int) -> str:
    return ngettext("**{score}** point", "**{score}** points", score, score=score)


def cleared(cards: int) -> str:
    return _("**{cards} of 28** cards cleared", cards=cards)


def cleared_with(count: int) -> str:
    # Translators: a rescue is a losing move that was stopped, in a second chance.
    return ngettext("Cleared with **{count} rescue**", "Cleared with **{count} rescues**", count)


def against_best(score: int, best: int) -> str:
    """A loss gets no percentage: without the bonus for a win, even a near miss would look poor."""
    if score == best:
        return _("Score **{score}**, the best possible", score=score)
    if not is_winning(score):
        return _("Score **{score}** of a best **{best}**", score=score, best=best)
    return _(
        "Score **{score}** of a best **{best}** ({percent}%)",
        score=score,
        best=best,
        percent=percent(score, best),
    )


def join_labels(*labels: str | bool | None) -> str:
    """Put labels on one line with dots between, leaving out any that is False or None."""
    return " · ".join([label for label in labels if isinstance(label, str)])


@dataclass(frozen=True, kw_only=True)
class TableRow:
    """One line of a table of scores."""

    rank: int
    score: int
    who: str  # markdown


def score_table(rows: Sequence[TableRow], heading: str | None = None) -> list[str]:
    """Ranks and scores are set as code, so that they line up."""
    if not rows:
        return []
    rank_width = max(len(str(row.rank)) for row in rows)
    score_width = max(len(str(row.score)) for row in rows)
    lines = [
        f"`#{row.rank:<{rank_width}} {row.score:>{score_width + 1}}` {row.who}" for row in rows
    ]
    heading = heading or _("Place · points")
    return [f"*{heading}*", *lines]
