"""Deal numbers and the cards they stand for. The mapping is permanent."""

from hashlib import sha256
from typing import NamedTuple, Self

from bot.engine.cards import DECK, RANK, Card
from bot.engine.pyramid import PLACES

LAST_DEAL = 2**53 - 1
STOCK = 23


class Deal(NamedTuple):
    """52 cards in order: the pyramid from the apex, the pile's first card, then the stock."""

    cards: tuple[Card, ...]

    @classmethod
    def numbered(cls, number: int) -> Self:
        """The deal that a number stands for."""
        return cls(tuple(sorted(DECK, key=lambda c: sha256(f"{number}:{c}".encode()).digest())))

    def pyramid_ranks(self) -> list[int]:
        """The rank of the card at each place in the pyramid."""
        return [RANK[card] for card in self.cards[:PLACES]]

    def pile_ranks(self) -> list[int]:
        """The rank on the pile at the start, and after each draw."""
        return [RANK[card] for card in self.cards[PLACES:]]
