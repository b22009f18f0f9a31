"""The game's terms, written the same way in every message."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.cards import DECK, RANK, Card
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.engine.scoring import is_winning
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


def label_in_words(card: Card) -> str:
    """A card on a button. The label always begins with the rank."""
    rank = RANK_LABELS[RANK[card]]
    suit = _(_SUIT_WORDS[card[1]])
    # Translators: the rank is A, 2 to 10, J, Q or K, and must come first.
    return pgettext("a card, on a button", "{rank} of {suit}", rank=rank, suit=suit)


def the_card_in_words(card: Card) -> str:
    return pgettext("a card, inside a sentence", "the {card}", card=card_in_words(card))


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


def second_chance_took(count: int) -> str:
    """This is said beside a count of cards cleared, so it does not say "cleared" again."""
    return ngettext(
        "✋ Second chance: **{count} rescue**", "✋ Second chance: **{count} rescues**", count
    )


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
    lane: str = ""  # in a race, how far they have come


def score_rows(rows: Sequence[TableRow]) -> list[str]:
    """Every table writes its ranks and scores this way. They are set as code, to line up."""
    rank_width = max((len(str(row.rank)) for row in rows), default=0)
    score_width = max((len(str(row.score)) for row in rows), default=0)
    return [
        f"`#{row.rank:<{rank_width}} {row.score:>{score_width + 1}}{row.lane}` {row.who}"
        for row in rows
    ]


def score_table(rows: Sequence[TableRow], heading: str | None = None) -> list[str]:
    heading = heading or _("Place · points")
    return [f"*{heading}*", *score_rows(rows)] if rows else []
