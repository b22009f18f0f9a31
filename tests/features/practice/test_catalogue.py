import random
from itertools import product

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, best_score, grade
from bot.engine.rules import Mode
from bot.game.deal_lists import DEAL_LISTS, Catalogue


@pytest.mark.parametrize("listed", DEAL_LISTS, ids=lambda listed: listed.filename)
def test_the_catalogue_is_what_it_says(listed):
    deals = listed.read()
    assert len(set(deals.numbers)) == 3000
    for index in random.Random(1).sample(range(3000), 20):
        number = deals.numbers[index]
        assert grade(Deal.numbered(number), listed.wrap, listed.mode) is listed.difficulty
        assert best_score(number, listed.wrap) == deals.best_scores[index]


def test_every_choice_of_rules_gets_a_deal_of_its_band():
    catalogue = Catalogue()
    for mode, difficulty, wrap in product(Mode, Difficulty, (False, True)):
        numbers = {
            n for _ in range(3) for n in next(catalogue.candidates(mode, difficulty, wrap=wrap))
        }
        assert len(numbers) > 1
        if difficulty is not Difficulty.SHUFFLE:
            assert {grade(Deal.numbered(n), wrap, mode) for n in numbers} == {difficulty}
