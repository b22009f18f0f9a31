from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import DECK, Card
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import MASKS, PLACES
from bot.engine.rules import Position


class Idea(Enum):
    RUN = auto()
    UNCOVER = auto()
    PASS = auto()


class Exercise(NamedTuple):
    idea: Idea
    height: int
    start: Position


def _exercise(idea: Idea, height: int, pyramid: str, pile: Card, stock: str = "") -> Exercise:
    """`pyramid` is its first places, from the apex."""
    left, coming = pyramid.split(), stock.split()
    gone = [card for card in DECK if card not in (*left, pile, *coming)]
    deal = Deal((*left, *gone, pile, *coming))
    shape = MASKS.index((1 << len(left)) - 1)
    assert len(deal.cards) == PLACES + 1 + STOCK
    return Exercise(idea, height, Position(deal, False, pile, shape, STOCK - len(coming)))


# Their order is in posted custom ids.
EXERCISES = (
    _exercise(Idea.RUN, 2, "7S 5H 6C", "KD", "4S"),
    _exercise(Idea.UNCOVER, 3, "6D 7C 9H 8S 8D", "7H"),
    _exercise(Idea.PASS, 2, "9S TH JC", "9D", "QH"),
)
