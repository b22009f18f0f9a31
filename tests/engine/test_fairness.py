import pytest

from bot.engine.deals import Deal
from bot.engine.fairness import field_results, is_fair
from bot.engine.grading import Difficulty
from bot.engine.planner import Planner
from bot.engine.rules import DRAW, Mode
from bot.game.deal_lists import DealList
from tests.support.lines import best_line, start


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (307, (0.197, 0.808, 0.547)),
        (7692, (0.243, 0.830, 0.394)),
        (2368, (0.236, 0.739, 0.308)),
        (650, (0.398, 0.897, 0.842)),
    ],
)
def test_the_field_does_as_an_independent_calculation_found(number, expected):
    field = field_results(Deal.numbered(number))
    assert (field.largest_tie, field.skill_wins, field.wins) == pytest.approx(expected, abs=6e-4)


@pytest.mark.parametrize(
    ("number", "mode", "difficulty", "fair"),
    [
        (307, Mode.FACE_UP, Difficulty.EASY, True),
        (307, Mode.FACE_UP, Difficulty.HARD, False),  # too many win
        (2368, Mode.FACE_UP, Difficulty.HARD, True),
        (2368, Mode.FACE_UP, Difficulty.EASY, False),  # too few win
        (7692, Mode.FACE_UP, Difficulty.NORMAL, True),
        (650, Mode.FACE_UP, Difficulty.EASY, False),  # too many tie
        (112, Mode.FACE_DOWN, Difficulty.HARD, False),  # not telling
        (307, Mode.FACE_DOWN, Difficulty.EASY, True),
        (2368, Mode.FACE_DOWN, Difficulty.EASY, False),
        (2368, Mode.FACE_DOWN, Difficulty.HARD, True),
        (1, Mode.FACE_UP, Difficulty.SHUFFLE, True),
    ],
)
def test_which_deals_are_fair(number, mode, difficulty, fair):
    assert is_fair(Deal.numbered(number), mode, difficulty) is fair


@pytest.mark.parametrize(
    ("mode", "difficulty", "fair"),
    [
        (Mode.FACE_DOWN, Difficulty.EASY, [307, 9650, 11640]),
        (Mode.FACE_UP, Difficulty.HARD, [2025, 2368, 3805]),
    ],
)
def test_no_other_deal_of_a_shipped_list_is_fair_up_to_its_third_fair_one(mode, difficulty, fair):
    numbers = [n for n in DealList.of(mode, difficulty, wrap=False).read().numbers if n <= fair[-1]]
    assert [n for n in numbers if is_fair(Deal.numbered(n), mode, difficulty)] == fair


def test_a_planner_who_slips_plays_where_it_would_have_drawn_one_time_in_ten():
    planner, position = next(
        (planner, each)
        for number in DealList.of(Mode.FACE_UP, Difficulty.HARD, wrap=False).read().numbers
        for planner in [Planner(Deal.numbered(number), wrap=False)]
        for each in start(number).along(best_line(number)[:-1])
        if len(each.moves()) == 2 and planner.choices(each, 8) == [DRAW]
    )
    play = min(position.moves())
    assert planner.slipping_chances(position, 8) == pytest.approx({DRAW: 0.9, play: 0.1})
