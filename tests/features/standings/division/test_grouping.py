import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.standings.division.model import Division, EndedWeek, Moves, regroup


def regrouped(scores, entered, tiers, earlier_tiers=None):
    """Player 0 has the first score, and reached it first."""
    scores = scores if isinstance(scores, dict) else dict(enumerate(scores))
    totals = dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))
    tables = {
        division: sorted(players, key=lambda player: (-totals.get(player, -1), player))
        for division, players in entered.items()
    }
    return regroup(
        EndedWeek(totals=totals, tables=tables, earlier_tiers=earlier_tiers or {}, tiers=tiers)
    )


def entered(regrouping):
    return {each.division: list(each.players) for each in regrouping.divisions}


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
        (29, 1, [29]),
        (300, 0, [20] * 15),
    ],
)
def test_when_divisions_begin_and_pause(players, had_tiers, sizes):
    before = {Division(tier=0, number=1): list(range(players))} if had_tiers else {}
    regrouping = regrouped([10] * players, before, had_tiers)
    assert [len(each.players) for each in regrouping.divisions] == sizes


def test_the_first_tiers_follow_last_weeks_totals_and_their_divisions_are_level():
    regrouping = regrouped(range(200), {}, 0)
    assert tiers_of(regrouping) == {player: player // 40 for player in range(200)}
    first, second = regrouping.divisions[-2:]
    assert ([*first.players][:2], [*second.players][:2]) == ([199, 197], [198, 196])
    assert first.typical_total == 179
    assert [each.division.number for each in regrouping.divisions] == [1, 2] * 5


def test_the_top_five_go_up_and_the_bottom_five_down():
    after = tiers_of(regrouped(range(1, 41), two_tiers(), 2))
    assert {player for player, tier in after.items() if tier} == {*range(5, 20), *range(35, 40)}


def test_from_45_players_to_44_the_top_division_keeps_its_winner():
    first = regrouped(range(45, 0, -1), {}, 0)
    after = tiers_of(regrouped(range(45, 1, -1), entered(first), first.tiers))
    assert {player for player, tier in after.items() if tier == 2} == {*range(10), *range(15, 20)}


def test_from_31_players_to_29_all_five_go_up_and_the_safe_stay():
    first = regrouped(range(31, 0, -1), {}, 0)
    after = tiers_of(regrouped(range(31, 2, -1), entered(first), first.tiers))
    assert {player for player, tier in after.items() if tier} == {*range(11), *range(16, 21)}


def test_someone_who_played_without_a_division_has_the_tier_that_they_earned_or_the_lowest():
    after = tiers_of(regrouped([10] * 40 + [5000, 0], two_tiers(), 2, {41: 1}))
    assert (after[40], after[41]) == (0, 1)


def test_a_total_of_0_never_goes_up():
    after = tiers_of(regrouped([100] * 22 + [0] * 18, two_tiers(), 2))
    assert {player for player, tier in after.items() if tier == 1} == {*range(15), 20, 21}


def test_those_who_stayed_away_drop_out_and_take_the_places_that_go_down():
    scores = {player: 1000 - player for player in range(3, 40)}
    regrouping = regrouped(scores, two_tiers(), 2)
    assert tiers_of(regrouping).keys() == scores.keys()
    went_down = {each.player: each.rank for each in regrouping.results[:20] if not each.next_tier}
    assert went_down == {18: 16, 19: 17, 0: None, 1: None, 2: None}


def test_a_tier_above_a_top_one_of_two_divisions_is_shown_for_a_week_before_anyone_enters():
    before = two_tiers() | {Division(tier=1, number=2): list(range(40, 60))}
    opened = regrouped([100] * 60, before, 2)
    assert (opened.tiers, max(tiers_of(opened).values())) == (3, 1)
    after = regrouped([100] * 60, entered(opened), opened.tiers)
    assert Counter(tiers_of(after).values())[2] == 10
    assert regrouped([100] * 45, two_tiers(lower=25), 2).tiers == 2


def test_equal_totals_share_a_rank():
    results = regrouped([9, 9, *[5] * 38], two_tiers(), 2).results
    assert [each.rank for each in results[:3]] == [1, 1, 3]


@settings(max_examples=40)
@given(st.integers(31, 300), st.integers(0, 9999))
def test_over_weeks_of_growing_shrinking_and_absence_everyone_moves_as_their_table_showed(
    crowd, seed
):
    chance = random.Random(seed)
    last = regrouped([10] * crowd, {}, 0)
    earned = tiers_of(last)
    for _week in range(6):
        crowd += chance.choice([0, 0, 40])
        turnout, zeros = chance.choice([0.1, 0.6, 0.97, 1]), chance.choice([0, 0.1, 1])
        scores = {
            player: 0 if chance.random() < zeros else 10 * chance.randrange(1, 50)
            for player in range(crowd)
            if chance.random() < turnout
        }
        tables = entered(last)
        away = {p: tier for p, tier in earned.items() if p not in tiers_of(last)}
        for division, players in tables.items():
            table = sorted(players, key=lambda player: (-scores.get(player, -1), player))
            shown = Moves.of([scores.get(player, 0) for player in table], division.tier, last.tiers)
            assert not {*shown.up} & {*shown.down}
            earned |= dict.fromkeys(table, division.tier)
            earned |= {table[row]: division.tier + 1 for row in shown.up}
            earned |= {table[row]: division.tier - 1 for row in shown.down}
        last = regrouped(scores, tables, last.tiers, away)
        assert all(each.next_tier == earned[each.player] for each in last.results)
        assert all(
            earned.setdefault(player, tier) == tier for player, tier in tiers_of(last).items()
        )
        if last.tiers:
            assert sorted(p for each in last.divisions for p in each.players) == sorted(scores)
            assert max(earned.values()) < last.tiers <= 5
            assert all(len(each.players) <= 30 for each in last.divisions)


@pytest.mark.parametrize(
    ("size", "tier", "up", "down"),
    [
        (20, 0, range(5), range(0)),
        (20, 1, range(5), range(15, 20)),
        (20, 2, range(0), range(15, 20)),
        (8, 1, range(2), range(6, 8)),
        (2, 1, range(1), range(0)),
    ],
)
def test_a_third_move_each_way_up_to_five_and_nobody_past_the_ends(size, tier, up, down):
    moves = Moves.of([10] * size, tier, tiers=3)
    assert (moves.up, moves.down) == (up, down)


def test_while_everyone_has_0_nobody_moves():
    assert not any(map(Moves.of([0] * 20, tier=1, tiers=3).tier_change, range(20)))
    assert Moves.of([10, 10, *[0] * 18], tier=0, tiers=2).up == range(2)


@pytest.mark.parametrize("tier", [0, 1, 2])
@pytest.mark.parametrize("totals", [[*range(600, 0, -30)], [300] * 7 + [0] * 13, [90, *[0] * 19]])
def test_the_points_needed_are_the_fewest_that_cross_the_line(totals, tier):
    moves = Moves.of(totals, tier, tiers=3)

    def move_with(index, more):
        others = totals[:index] + totals[index + 1 :]
        place = sum(total >= totals[index] + more for total in others)  # a tie goes to the other
        table = sorted([*others, totals[index] + more], reverse=True)
        return Moves.of(table, tier, tiers=3).tier_change(place)

    for index in range(20):
        needed, now = moves.points_needed(totals, index), moves.tier_change(index)
        if now == 1 or (now == 0 and tier == 2):
            assert needed is None
        else:
            assert move_with(index, needed) > now
            assert needed == 10 or move_with(index, needed - 10) == now
