"""Divisions take nothing from another server, or from another week."""

from dataclasses import replace

import pytest

from bot.features.standings.division.model import WinnersGone
from tests.support.divisions import (
    FALLING,
    MONDAY,
    NEXT_MONDAY,
    add_crowd,
    pass_midnight,
    set_date,
    settle,
    tier_of,
)
from tests.support.players import ALICE, OTHER_SERVER, SERVER, player
from tests.support.seeding import add_member, add_result


def elsewhere(who):
    return replace(who, server=OTHER_SERVER)


async def regroup_on(services, day, **later):
    pass_midnight(services.clock, day, **later)
    await settle(services)


async def winners(services, server, week):
    page = await services.divisions.winners(server, week, 0)
    return [(each.division.tier, *each.names) for each in page.winners]


@pytest.fixture
async def crowd(services, db, known_dailies):
    """Forty players, who have played one week in divisions that has not yet been ended.

    All but the best five are on a second server too. Its upper tier is players 5 to 22, and the
    first server's is players 0 to 19.
    """
    crowd = await add_crowd(db, MONDAY - 1, FALLING)
    for who in crowd[5:]:
        await add_member(db, elsewhere(who))
    await regroup_on(services, MONDAY)
    await add_crowd(db, MONDAY, FALLING)
    return crowd


async def test_a_player_on_two_servers_has_a_last_week_on_each(services, crowd):
    await regroup_on(services, NEXT_MONDAY)
    here = await services.divisions.last_week(crowd[21], NEXT_MONDAY)
    there = await services.divisions.last_week(elsewhere(crowd[21]), NEXT_MONDAY)
    assert (here.tier, here.rank, here.new_tier) == (0, 2, 1)
    assert (there.tier, there.rank, there.new_tier) == (1, 17, 0)


async def test_each_server_lists_its_own_winners_from_the_top_tier_down(services, crowd):
    await regroup_on(services, NEXT_MONDAY)
    assert await winners(services, SERVER, MONDAY) == [(1, "p100"), (0, "p120")]
    assert await winners(services, OTHER_SERVER, MONDAY) == [(1, "p105"), (0, "p123")]


async def test_a_winner_who_then_stays_away_does_not_win_again(services, db, crowd):
    await regroup_on(services, NEXT_MONDAY)
    await add_crowd(db, NEXT_MONDAY, [None, *FALLING[1:]])
    await regroup_on(services, NEXT_MONDAY + 7)
    assert (await winners(services, SERVER, NEXT_MONDAY))[0] == (1, "p101")


async def test_a_week_that_is_still_running_has_no_winners(services, crowd):
    with pytest.raises(WinnersGone):
        await services.divisions.winners(SERVER, MONDAY, 0)


async def test_a_table_holds_each_players_total_for_the_week_once(services, db, crowd):
    await add_result(db, crowd[0], MONDAY + 1, 7)
    set_date(services.clock, MONDAY + 1)
    board = (await services.divisions.table(crowd[0], None)).board
    assert (board.players, board.own.score) == (20, 4007)


async def test_a_player_with_a_division_on_one_server_is_given_one_on_the_next(services, crowd):
    assert await tier_of(services, elsewhere(crowd[0])) == 1


async def test_someone_who_comes_back_has_the_tier_that_they_last_earned_on_each_server(
    services, db, crowd
):
    away = crowd[21]
    await regroup_on(services, NEXT_MONDAY)
    await add_crowd(db, NEXT_MONDAY, [*FALLING[:21], None, *FALLING[22:]])
    await regroup_on(services, NEXT_MONDAY + 7)
    await services.daily(away)
    assert [await tier_of(services, who) for who in (away, elsewhere(away))] == [0, 0]


async def test_a_server_in_a_later_zone_is_regrouped_at_its_own_monday(services, crowd):
    await services.configure(OTHER_SERVER, zone="America/Denver")
    await regroup_on(services, NEXT_MONDAY)
    assert await tier_of(services, elsewhere(crowd[21])) == 1
    await regroup_on(services, NEXT_MONDAY, hours=8)
    assert await tier_of(services, elsewhere(crowd[21])) == 0


async def test_a_server_in_a_later_zone_keeps_its_winners_until_its_own_monday(services, db, crowd):
    await services.configure(OTHER_SERVER, zone="America/Denver")
    await regroup_on(services, NEXT_MONDAY, hours=8)
    await add_crowd(db, NEXT_MONDAY, FALLING)
    await regroup_on(services, NEXT_MONDAY + 7)
    assert await winners(services, OTHER_SERVER, MONDAY) == [(1, "p105"), (0, "p123")]


async def test_a_newcomer_on_a_sunday_evening_gets_a_division_when_it_is_monday_in_utc(
    services, crowd
):
    await services.configure(SERVER, zone="America/Denver")
    await regroup_on(services, NEXT_MONDAY, hours=1)  # only the other server's week ends
    await services.daily(ALICE)
    assert await services.divisions.has_division(ALICE)


async def test_a_newcomer_is_compared_with_this_servers_tiers(services, db, known_dailies):
    await add_crowd(db, MONDAY - 1, FALLING)
    for number, score in enumerate(range(40, 0, -1), 200):
        await add_result(db, player(number, OTHER_SERVER), MONDAY - 1, score)
    await regroup_on(services, MONDAY)
    await add_result(db, ALICE, MONDAY - 9, 200)  # a week of about 1,000: low here, and high there
    await services.daily(ALICE)
    assert [await tier_of(services, who) for who in (ALICE, elsewhere(ALICE))] == [0, 1]
