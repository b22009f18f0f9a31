import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.standings.division.model import Division, EndedWeek, Moves
from bot.features.standings.division.service.grouping import regroup


def regrouped(scores, entered, tiers):
    """Player 0 has the first score, and reached it first."""
    scores = scores if isinstance(scores, dict) else dict(enumerate(scores))
    totals = dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))
    return regroup(EndedWeek(totals=totals, entered=entered, tiers=tiers))


def entered(regrouping):
    return {each.division: each.players for each in regrouping.divisions}


def tiers_of(regrouping):
    return {player: each.division.tier for each in regrouping.divisions for player in each.players}


def two_tiers(upper=20, lower=20):
    return {
        Division(tier=1, number=1): list(range(upper)),
        Division(tier=0, number=1): list(range(upper, upper + lower)),
    }


@pytest.mark.parametrize(
    ("players", "had_tiers", "sizes"),
    [
        (30, 0, []),
        (31, 0, [15, 16]),
        (19, 1, []),
        (20, 1, [20]),
        (27, 1, [27]),
        (300, 0, [20] * 15),
    ],
)
def test_when_divisions_begin_and_end(players, had_tiers, sizes):
    before = {Division(tier=0, number=1): list(range(players))} if had_tiers else {}
    regrouping = regrouped([10] * players, before, had_tiers)
    assert [len(each.players) for each in regrouping.divisions] == sizes


def test_the_first_tiers_follow_last_weeks_totals_and_their_divisions_are_level():
    regrouping = regrouped(range(200), {}, 0)
    assert tiers_of(regrouping) == {player: player // 40 for player in range(200)}
    first, second = regrouping.divisions[-2:]
    assert (first.players[:2], second.players[:2]) == ([199, 197], [198, 196])
    assert first.typical_total == 179


def test_the_top_five_go_up_and_the_bottom_five_down_and_the_earlier_of_a_tie_is_higher():
    after = tiers_of(regrouped([100] * 40, two_tiers(), 2))
    assert {player for player, tier in after.items() if tier == 1} == {*range(15), *range(20, 25)}


def test_moves_follow_totals_and_not_the_order_of_entry():
    after = tiers_of(regrouped(range(1, 41), two_tiers(), 2))
    upper = {player for player, tier in after.items() if tier == 1}
    assert upper == {*range(5, 20), *range(35, 40)}


def test_a_tiers_divisions_are_numbered_from_1():
    assert [each.division.number for each in regrouped(range(200), {}, 0).divisions] == [1, 2] * 5


def test_someone_who_played_without_a_division_joins_the_lowest_tier():
    assert tiers_of(regrouped([10] * 40 + [5000], two_tiers(), 2))[40] == 0


def test_a_total_of_0_never_goes_up():
    after = tiers_of(regrouped([100] * 22 + [0] * 18, two_tiers(), 2))
    assert {player for player, tier in after.items() if tier == 1} == {*range(15), 20, 21}


def test_a_tier_closes_rather_than_be_filled_with_totals_of_0():
    scores = dict.fromkeys(range(10), 100) | dict.fromkeys(range(20, 45), 0)
    assert regrouped(scores, two_tiers(lower=25), 2).tiers == 1


def test_those_who_stayed_away_drop_out_and_take_the_places_that_go_down():
    scores = {player: 1000 - player for player in range(40) if player not in (0, 1, 2)}
    regrouping = regrouped(scores, two_tiers(), 2)
    after = tiers_of(regrouping)
    assert after.keys() == scores.keys() == regrouping.final_ranks.keys()
    assert [player for player in range(3, 20) if after[player] == 0] == [18, 19]


def test_a_tier_that_would_be_too_small_keeps_its_best_relegated_players():
    scores = {player: 1000 - player for player in range(15)} | dict.fromkeys(range(15, 35), 0)
    after = tiers_of(regrouped(scores | {15: 10, 16: 10}, two_tiers(upper=15), 2))
    assert {player for player, tier in after.items() if tier == 1} == {*range(13), 15, 16}


def test_a_tier_opens_above_a_top_tier_that_has_two_divisions():
    before = two_tiers() | {Division(tier=1, number=2): list(range(40, 60))}
    after = tiers_of(regrouped([100] * 60, before, 2))
    assert {after[player] for player in (*range(5), *range(40, 45))} == {2}
    assert regrouped([100] * 45, two_tiers(lower=25), 2).tiers == 2


def test_equal_totals_share_a_rank():
    ranks = regrouped([9, 9, *[5] * 38], two_tiers(), 2).final_ranks
    assert [ranks[player] for player in range(3)] == [1, 1, 3]


@settings(max_examples=25)
@given(st.integers(31, 400), st.integers(0, 9999))
def test_whoever_comes_and_goes_sizes_hold_and_no_zero_rises(crowd, seed):
    chance = random.Random(seed)
    last = regrouped([10] * crowd, {}, 0)
    for _week in range(4):
        turnout, zeros = chance.uniform(0.5, 1), chance.choice([0, 0.1, 0.9])
        before = tiers_of(last)
        scores = {
            player: 0 if chance.random() < zeros else chance.randrange(1, 50)
            for player in before
            if chance.random() < turnout
        }
        last = regrouped(scores, entered(last), last.tiers)
        if len(scores) < 20:
            assert last.tiers == 0
            return
        after = tiers_of(last)
        assert sorted(p for each in last.divisions for p in each.players) == sorted(scores)
        assert set(after.values()) == set(range(last.tiers)) and last.tiers <= 5
        assert 25 < len(scores) < 30 or all(15 <= len(d.players) <= 25 for d in last.divisions)
        assert all(after[player] <= before[player] for player in scores if not scores[player])


@pytest.mark.parametrize(
    ("tier", "up", "down"),
    [(0, range(5), range(0)), (1, range(5), range(15, 20)), (2, range(0), range(15, 20))],
)
def test_nobody_goes_up_from_the_top_tier_or_down_from_the_lowest(tier, up, down):
    assert Moves.of([10] * 20, tier, tiers=3) == Moves(up=up, down=down)


def test_a_tables_line_for_promotion_is_above_every_total_of_0():
    assert Moves.of([10, 10, *[0] * 18], tier=0, tiers=2).up == range(2)
