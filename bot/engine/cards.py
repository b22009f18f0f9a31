"""Cards, written as rank then suit: ``TH`` is the ten of hearts."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

# Ace is 0 and King is 12.
RANK: dict[Card, int] = {card: RANKS.index(card[0]) for card in DECK}

# NEIGHBOURS[wrap][rank]: the ranks that play on it.
NEIGHBOURS: dict[bool, tuple[tuple[int, ...], ...]] = {
    False: tuple(tuple(r for r in (rank - 1, rank + 1) if 0 <= r < 13) for rank in range(13)),
    True: tuple(((rank - 1) % 13, (rank + 1) % 13) for rank in range(13)),
}
