import random
from itertools import permutations

import pytest

from bot.engine.planner import Planner, contrast
from bot.engine.rules import DRAW
from tests.support.lines import NORMAL, start


@pytest.mark.parametrize(
    ("deal", "chances"), [(370, [0.5, 0.125, 0.25, 1]), (145788, [0, 0, 1, 1])]
)
def test_the_known_chances(deal, chances):
    position = start(deal)
    planner = Planner(position.deal, False)
    assert [planner.win_chance(position, depth) for depth in (0, 1, 3, 5)] == chances


def most_by_brute_force(position, move, draws):
    if move == DRAW and not draws:
        return 0
    after, left = position.after(move), draws - (move == DRAW)
    further = [most_by_brute_force(after, m, left) for m in after.moves()]
    return (move != DRAW) + max(further, default=0)


@pytest.mark.parametrize("wrap", [False, True])
def test_it_counts_as_brute_force_does_and_its_lines_do_what_it_says(wrap):
    chance, position = random.Random(5), start(NORMAL, wrap)
    planner = Planner(position.deal, wrap)
    while not position.over:
        for depth in (0, 1, 4):
            clears = planner.clears(position, depth)
            assert clears == {m: most_by_brute_force(position, m, depth) for m in position.moves()}
            for move, count in clears.items():
                cards = position.spell(planner.line(position, move, depth))
                assert len(cards) - cards.count(None) == count
                assert cards.count(None) <= max(depth, move == DRAW)
        position = position.after(chance.choice(position.moves()))


def test_a_contrast_is_at_the_least_depth_that_tells_two_moves_apart():
    position, seen = start(145788), set()
    while not position.over:
        for played, better in permutations(position.moves(), 2):
            ahead = [
                most_by_brute_force(position, better, k) > most_by_brute_force(position, played, k)
                for k in range(5)
            ]
            if any(ahead):
                seen.add(ahead.index(True))
                assert contrast(position, played, better).depth == ahead.index(True)
        last, position = position, position.after(position.moves()[0])
    assert len(seen) > 2 and contrast(last, last.moves()[0], last.moves()[0]) is None
