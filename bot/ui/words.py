"""The game's terms, written the same way in every message."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.engine.cards import DECK, RANK, Card
from bot.engine.rules import Mode
from bot.service.calendar import Day, date_of
from bot.service.values import Style

RANK_LABELS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
RANK_WORDS = ("ace", *RANK_LABELS[1:10], "jack", "queen", "king")
SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
# Discord turns the filled suits into emoji that vanish on the dark theme. It leaves these alone.
_SUIT_SIGNS = {"C": "♧", "D": "♢", "H": "♡", "S": "♤"}

SHORT = {card: RANK_LABELS[RANK[card]] + _SUIT_SIGNS[card[1]] for card in DECK}
SPOKEN = {card: f"{RANK_WORDS[RANK[card]]} of {SUIT_WORDS[card[1]]}" for card in DECK}
MODES = {Mode.FACE_UP: "Face up", Mode.FACE_DOWN: "Face down"}


def card_name(card: Card, style: Style) -> str:
    return f"the {SPOKEN[card]}" if style is Style.SPOKEN else SHORT[card]


def move_name(card: Card | None, style: Style) -> str:
    return f"playing {card_name(card, style)}" if card else "drawing"


def line_text(line: Iterable[Card | None], style: Style) -> str:
    parts: list[str] = []
    for card, same in groupby(line):
        draws = len(list(same))
        parts.append(card_name(card, style) if card else f"draw {draws}" if draws > 1 else "draw")
    return ", ".join(parts)


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def day_text(day: Day) -> str:
    when = date_of(day)
    return f"{when:%a} {when.day} {when:%b}"


def daily_title(day: Day) -> str:
    return f"Daily #{day} · {day_text(day)}"


def percent(score: int, best: int) -> int:
    """Rounded down, so that 100 always means perfect."""
    return 100 * score // best if best else 100


def against_best(score: int, best: int) -> str:
    if score == best:
        return f"Score **{score}**, the best possible"
    return f"Score **{score}** of a best **{best}** ({percent(score, best)}%)"
