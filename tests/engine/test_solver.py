import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.cards import RANK
from bot.engine.deals import LAST_DEAL, Deal
from bot.engine.grading import grade, reference_chance, reference_results
from bot.engine.pyramid import MASKS
from bot.engine.rules import Mode
from bot.engine.solver import Solution, most_cleared, solve, winnable
from tests.support.lines import KNOWN
from tests.support.plain_search import plain_search

# Random shuffles are rarely winnable, so known winnable ones are mixed in.
numbers = st.integers(1, LAST_DEAL) | st.sampled_from([r["deal"] for r in KNOWN if r["winnable"]])


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: f"{row['deal']}-{row['wrap']}")
def test_it_agrees_with_an_independent_solver(row):
    deal, wrap = Deal.numbered(row["deal"]), row["wrap"]
    solution = Solution(deal, wrap)
    assert winnable(deal, wrap) == row["winnable"]
    assert most_cleared(deal, wrap) == row["most_cleared"]
    assert solution.best_score == row["best_score"]
    assert reference_chance(deal, wrap) == pytest.approx(row["reference_chance"], abs=1e-6)
    end = solution.start.replay(solution.best_line(solution.start))
    assert end.over and end.score == row["best_score"]


@settings(max_examples=50)
@given(numbers, st.booleans(), st.integers())
def test_it_agrees_with_brute_force_at_every_position_of_a_game(number, wrap, seed):
    deal, chance = Deal.numbered(number), random.Random(seed)
    search, solution = plain_search(deal.cards, wrap), Solution(deal, wrap)
    best, fewest = search()
    assert (solution.best_score, most_cleared(deal, wrap)) == (best, 28 - fewest)
    assert winnable(deal, wrap) == (fewest == 0)
    position = solution.start
    while not position.over:
        state = (MASKS[position.shape], position.drawn, RANK[position.top], min(position.run, 4))
        points, left = search(*state)
        assert solution.reachable(position) == position.score + points
        assert solution.can_win(position) == (left == 0)
        move = chance.choice([*position.moves(), *[solution.best_move(position)] * 4])
        position = position.after(move)


@given(numbers, st.booleans())
def test_the_reference_players_results_add_up(number, wrap):
    deal = Deal.numbered(number)
    results = reference_results(deal, wrap)
    assert sum(results.values()) == pytest.approx(1)
    assert max(results) <= most_cleared(deal, wrap)


@pytest.mark.parametrize(
    ("number", "face_up", "face_down"),
    [
        (1, None, None),
        (12, "hard", None),
        (487, "hard", "hard"),
        (370, "normal", "normal"),
        (650, "normal", "normal"),
        (208, "easy", "easy"),
    ],
)
def test_grades(number, face_up, face_down):
    assert [grade(Deal.numbered(number), False, mode) for mode in Mode] == [face_up, face_down]


def test_memory_for_solved_deals_is_bounded():
    for number in range(1, 140):
        solve(Deal.numbered(number), False)
    assert solve.cache_info().currsize == 128
