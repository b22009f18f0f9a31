"""What makes a puzzle, written the obvious way. Only the deal's cards come from the engine."""

from fractions import Fraction
from functools import cache

from bot.engine.deals import Deal
from tests.support.plain_search import BELOW, RANKS, plain_search

DIAGONAL = [place for row in range(7) for place in range(row + 1)]


def exposed(pyramid):
    return [i for i in range(28) if pyramid >> i & 1 and not pyramid & BELOW[i]]


def fault_in(puzzle):
    """None if it is all that the catalogue says."""
    cards = Deal.numbered(puzzle.deal).cards
    ranks = [RANKS.index(card[0]) for card in cards]

    @cache
    def moves(state):
        pyramid, drawn, top = state
        plays = [i for i in exposed(pyramid) if abs(ranks[i] - top) == 1]
        found = {DIAGONAL[i]: (pyramid ^ 1 << i, drawn, ranks[i]) for i in plays}
        return found | ({7: (pyramid, drawn + 1, ranks[29 + drawn])} if drawn < 23 else {})

    @cache
    def fewest(state, horizon):
        onward = [fewest(after, horizon) for after in moves(state).values() if after[1] <= horizon]
        return min([state[0].bit_count(), *onward])

    def casual(state):
        return [after for move, after in moves(state).items() if move < 7] or moves(state).values()

    def planned(state, depth):
        horizon = state[1] + depth
        merits = {
            after: (
                -fewest(after, horizon) if after[1] <= horizon else -after[0].bit_count(),
                move < 7,
                len(exposed(after[0])),
            )
            for move, after in moves(state).items()
        }
        return [after for after, merit in merits.items() if merit == max(merits.values())]

    @cache
    def chance(state, depth=None):
        if not state[0] or not moves(state):
            return Fraction(not state[0])
        options = casual(state) if depth is None else planned(state, depth)
        return sum(chance(after, depth) for after in options) / len(options)

    state = ((1 << 28) - 1, 0, ranks[28])
    for move in puzzle.before:
        state = moves(state)[int(move)]
    certain = [chance(state, depth) == 1 for depth in range(puzzle.depth + 1)]
    checks = {
        "its size": 4 <= state[0].bit_count() <= 14,
        "a card that plays": min(moves(state)) < 7,
        "a win": plain_search(cards, False)(*state)[1] == 0,
        "its luck": chance(state) <= Fraction(1, 3) and abs(chance(state) - puzzle.luck) < 0.001,
        "its depth": certain == [False] * puzzle.depth + [True],
    }
    return next((name for name, holds in checks.items() if not holds), None)
