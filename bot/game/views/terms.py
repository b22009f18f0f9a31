"""The game's terms, written the same way in every message."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.engine.cards import DECK, RANK, Card
from bot.engine.grading import Difficulty
from bot.engine.pyramid import REMOVALS
from bot.engine.rules import Mode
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


def spoken(card: Card) -> str:
    return _("{rank} of {suit}", rank=rank_word(RANK[card]), suit=_(_SUIT_WORDS[card[1]]))


def card_label(card: Card, style: Style) -> str:
    """For a button. It always begins with the rank."""
    if style is not Style.SPOKEN:
        return SHORT[card]
    rank, suit = RANK_LABELS[RANK[card]], _(_SUIT_WORDS[card[1]])
    # Translators: the rank is A, 2 to 10, J, Q or K, and must come first.
    return pgettext("a card, on a button", "{rank} of {suit}", rank=rank, suit=suit)


def card_name(card: Card, style: Style) -> str:
    """For a sentence."""
    if style is not Style.SPOKEN:
        return SHORT[card]
    return pgettext("a card, inside a sentence", "the {card}", card=spoken(card))


def card_in_sight(card: Card, sight: Sight, style: Style) -> str:
    """For a sentence, with its place if another exposed card has its rank."""
    exposed = (sight.pyramid[place] for place, _rest in REMOVALS[sight.shape])
    twins, name = [other for other in exposed if RANK[other] == RANK[card]], card_name(card, style)
    if len(twins) < 2 or card not in twins:
        return name
    if card == twins[0]:
        return _("{card} (left)", card=name)
    if card == twins[-1]:
        return _("{card} (right)", card=name)
    if len(twins) == 3:
        return _("{card} (middle)", card=name)
    if card == twins[1]:
        return _("{card} (second from left)", card=name)
    return _("{card} (second from right)", card=name)


def line_text(line: Iterable[Card | None], style: Style) -> str:
    steps = []
    for card, same in groupby(line):
        draws = len(list(same))
        # Translators: one step in a list of moves, such as "9♢, 8♤, draw 3, Q♡".
        steps.append(card_name(card, style) if card else ngettext("draw", "draw {count}", draws))
    return in_order(steps)


def percent(score: int, best: int) -> int:
    """Rounded down, so that 100 always means perfect."""
    return 100 * score // best if best else 100


def share_of(score: int, best: int) -> str:
    return _("{percent}%", percent=percent(score, best))


def against_best(score: int, best: int) -> str:
    if score == best:
        return _("Score **{score}**, the best possible", score=score)
    return _(
        "Score **{score}** of a best **{best}** ({percent}%)",
        score=score,
        best=best,
        percent=percent(score, best),
    )


def dotted(*labels: str | bool | None) -> str:
    """Separate labels on one line, leaving out those that do not apply."""
    return " · ".join([label for label in labels if isinstance(label, str)])


def ranked(rows: Sequence[tuple[int, int, str]]) -> list[str]:
    """Rank and score as code: they line up, and markdown cannot renumber a tie as a list."""
    ranks, scores = (max((len(str(row[at])) for row in rows), default=0) for at in (0, 1))
    return [f"`{f'{rank}.':<{ranks + 1}} {score:>{scores}}` {rest}" for rank, score, rest in rows]
