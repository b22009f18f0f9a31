"""The lesson's three exercises."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.cards import DECK, Card
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import MASKS, PLACES
from bot.engine.rules import Position


class Skill(Enum):
    """What an exercise teaches."""

    RUN = auto()
    UNCOVER = auto()
    PASS = auto()


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A tiny endgame, whose pyramid is `height` rows tall."""

    skill: Skill
    height: int
    start: Position


def _exercise(skill: Skill, height: int, pyramid: str, pile: Card, stock: str = "") -> Exercise:
    """Build an exercise. `pyramid` lists the cards that are left, from the apex."""
    left = pyramid.split()
    coming = stock.split()
    gone = [card for card in DECK if card not in (*left, pile, *coming)]
    deal = Deal((*left, *gone, pile, *coming))
    shape = MASKS.index((1 << len(left)) - 1)
    assert len(deal.cards) == PLACES + 1 + STOCK
    return Exercise(
        skill=skill,
        height=height,
        start=Position(deal=deal, wrap=False, top=pile, shape=shape, drawn=STOCK - len(coming)),
    )


# Posted custom ids hold indexes into this, so new exercises go at the end.
EXERCISES = (
    _exercise(Skill.RUN, 2, "7S 5H 6C", "KD", "4S"),
    _exercise(Skill.UNCOVER, 3, "6D 7C 9H 8S 8D", "7H"),
    _exercise(Skill.PASS, 2, "9S TH JC", "9D", "QH"),
)
