"""The rules again, written the obvious way and sharing no code with the engine."""

from functools import cache

RANKS = "A23456789TJQK"
BELOW = [
    (1 << (i + row + 1) | 1 << (i + row + 2)) if row < 6 else 0
    for row in range(7)
    for i in range(row * (row + 1) // 2, (row + 1) * (row + 2) // 2)
]


def plain_search(cards, wrap):
    """A memoised search over (pyramid, stock position, top rank, run).

    Returns a function from such a state, the start by default, to the most points still to come
    and the fewest cards that can be left.
    """
    ranks = [RANKS.index(card[0]) for card in cards]
    gaps = (1, 12) if wrap else (1,)

    @cache
    def exposed(pyramid):
        return [i for i in range(28) if pyramid >> i & 1 and not pyramid & BELOW[i]]

    @cache
    def search(pyramid=(1 << 28) - 1, drawn=0, top=ranks[28], run=0):
        if not pyramid:
            return 1000 + 50 * (23 - drawn), 0
        best, fewest = 0, pyramid.bit_count()
        if drawn < 23:
            best, fewest = search(pyramid, drawn + 1, ranks[29 + drawn], 0)
        for i in exposed(pyramid):
            if abs(ranks[i] - top) in gaps:
                points, left = search(pyramid ^ 1 << i, drawn, ranks[i], min(run + 1, 4))
                best, fewest = max(best, points + 10 * (run + 1)), min(fewest, left)
        return best, fewest

    return search
