"""What the player can see. Boards and face-down hints get this, so no hidden card can leak."""

from typing import NamedTuple

from bot.engine.cards import NEIGHBOURS, RANK, Card
from bot.engine.deals import STOCK
from bot.engine.pyramid import CARDS_LEFT, PLACES, REMOVALS
from bot.engine.rules import Mode, Move, Position

HIDDEN: Card = "??"


class Sight(NamedTuple):
    """A position as its player sees it. A card that is face down is HIDDEN."""

    mode: Mode
    wrap: bool
    shape: int
    pyramid: tuple[Card, ...]  # by place; `shape` says which are still there
    top: Card
    stock: tuple[Card, ...]  # the next card first
    moves: tuple[Move, ...]
    run: int
    score: int

    @property
    def cards_left(self) -> int:
        return CARDS_LEFT[self.shape]

    @property
    def wanted(self) -> tuple[int, ...]:
        """The ranks that play on the pile."""
        return NEIGHBOURS[self.wrap][RANK[self.top]]


def see(position: Position, mode: Mode) -> Sight:
    """What a player sees of a position in a mode."""
    cards = position.deal.cards
    if mode is Mode.FACE_UP:
        pyramid, stock = cards[:PLACES], cards[PLACES + 1 + position.drawn :]
    else:
        showing = [HIDDEN] * PLACES
        for place, _ in REMOVALS[position.shape]:
            showing[place] = cards[place]
        pyramid, stock = tuple(showing), (HIDDEN,) * (STOCK - position.drawn)
    return Sight(
        mode=mode,
        wrap=position.wrap,
        shape=position.shape,
        pyramid=pyramid,
        top=position.top,
        stock=stock,
        moves=tuple(position.moves()),
        run=position.run,
        score=position.score,
    )
