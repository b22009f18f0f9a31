from collections import Counter

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.planner import Planner
from bot.engine.rules import DRAW, Mode
from bot.engine.solver import solve
from bot.engine.telling import casual_scores, first_telling, is_telling, tie_chance
from bot.game.deal_lists import DealList
from tests.support.lines import start


@pytest.mark.parametrize(("deal", "chance"), [(650, 0.049), (112, 0.183)])
def test_the_known_chances_of_a_tie(deal, chance):
    assert round(tie_chance(casual_scores(Deal.numbered(deal), False)), 3) == chance


@pytest.mark.parametrize("deal", [1, 112, 650])
def test_the_scores_are_those_of_every_casual_game(deal):
    scores, waiting = Counter(), [(start(deal), 1.0)]
    while waiting:
        position, chance = waiting.pop()
        moves = [move for move in position.moves() if move != DRAW] or position.moves()
        waiting += [(position.after(move), chance / len(moves)) for move in moves]
        if not moves:
            scores[position.score] += chance
    assert casual_scores(Deal.numbered(deal), False) == pytest.approx(dict(scores))


def test_each_of_the_three_tests_turns_deals_away():
    failing = set()
    for number in DealList.of(Mode.FACE_UP, Difficulty.EASY, wrap=False).read().numbers[:80]:
        scores, solution = casual_scores(deal := Deal.numbered(number), False), solve(deal, False)
        faults = (
            tie_chance(scores) > 0.15,
            scores.get(solution.best_score, 0) > 0.02,
            Planner(deal, False).win_chance(solution.start, 5) < 0.5,
        )
        assert is_telling(deal, Mode.FACE_UP) != any(faults)
        assert is_telling(deal, Mode.FACE_DOWN) != any(faults[:2])
        failing.add(faults)
    assert {(True, False, False), (False, True, False), (False, False, True)} <= failing


def test_a_shuffle_day_takes_any_deal():
    assert first_telling([1, 112, 650], Mode.FACE_DOWN, Difficulty.SHUFFLE) == 1
    assert first_telling([1, 112, 650], Mode.FACE_DOWN, Difficulty.NORMAL) == 650
