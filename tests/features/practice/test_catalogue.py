import random
from itertools import product

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, best_score, grade
from bot.engine.rules import Mode
from bot.features.practice.service.catalogue import SHELVES, Catalogue


@pytest.mark.parametrize("shelf", SHELVES, ids=lambda shelf: shelf.filename)
def test_the_catalogue_is_what_it_says(shelf):
    entries = shelf.read()
    assert len(set(entries[::2])) == 3000
    for index in random.Random(1).sample(range(0, len(entries), 2), 20):
        assert grade(Deal.numbered(entries[index]), shelf.wrap, shelf.mode) is shelf.difficulty
        assert best_score(entries[index], shelf.wrap) == entries[index + 1]


def test_every_choice_of_rules_gets_a_deal_of_its_band():
    catalogue = Catalogue()
    for mode, difficulty, wrap in product(Mode, Difficulty, (False, True)):
        numbers = {n for _ in range(3) for n in next(catalogue.offer(mode, difficulty, wrap))}
        assert len(numbers) > 1
        if difficulty is not Difficulty.SHUFFLE:
            assert {grade(Deal.numbered(n), wrap, mode) for n in numbers} == {difficulty}
