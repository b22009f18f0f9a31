"""The pyramid's geometry, whatever cards lie in it.

A *place* is a card's index, 0 at the apex to 27 at the bottom right. A *slot* is a diagonal:
the places that are nth in their row. Each slot has at most one exposed card. A *shape* is one
of the 1,430 ways a pyramid can look, numbered so that taking the card at a given place always
adds the same amount. The solver relies on that.
"""

PLACES = 28
SLOTS = 7

ROWS = tuple(range(row * (row + 1) // 2, (row + 1) * (row + 2) // 2) for row in range(SLOTS))
SLOT_OF = tuple(slot for row in ROWS for slot in range(len(row)))

# For each place, a mask of the two places that lie on it.
_COVERS = tuple(
    0b11 << (place + len(row)) if len(row) < SLOTS else 0 for row in ROWS for place in row
)


def _exposed(mask: int) -> list[int]:
    places = (p for p in range(PLACES) if mask >> p & 1 and not mask & _COVERS[p])
    return sorted(places, key=SLOT_OF.__getitem__)


def _masks() -> tuple[int, ...]:
    """Every shape, sorted by how much is gone from each slot, the rightmost slot first."""
    shapes = [((1 << PLACES) - 1, 0)]
    for slot in reversed(range(SLOTS)):
        upwards = [row[slot] for row in reversed(ROWS[slot:])]
        shapes = [
            (mask - sum(1 << place for place in upwards[:gone]), gone)
            for mask, gone_to_the_right in shapes
            for gone in range(min(gone_to_the_right + 1, len(upwards)) + 1)
        ]
    return tuple(mask for mask, _ in shapes)


# MASKS[shape] has a bit for each card still there.
MASKS = _masks()
_SHAPES = {mask: shape for shape, mask in enumerate(MASKS)}
FULL, EMPTY = 0, len(MASKS) - 1
CARDS_LEFT = tuple(mask.bit_count() for mask in MASKS)

# REMOVALS[shape] pairs each exposed place, left to right, with the shape that taking it leaves.
REMOVALS = tuple(tuple((p, _SHAPES[mask ^ 1 << p]) for p in _exposed(mask)) for mask in MASKS)


def uncovered(shape: int, after: int) -> list[int]:
    """The places that are exposed in `after` and were not in `shape`."""
    before = dict(REMOVALS[shape])
    return [place for place, _ in REMOVALS[after] if place not in before]
