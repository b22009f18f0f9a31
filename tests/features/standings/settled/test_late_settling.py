"""Results do not depend on when settling runs, and its cost not on a server's age."""

from unittest.mock import patch

import pytest

from bot.features.standings.division import service as division_service
from bot.features.standings.model import Tab
from bot.features.standings.settled import store
from bot.platform import installation
from tests.features.standings.settled.test_final import SUNDAY, settle_on, table, titles
from tests.support.clock import TODAY
from tests.support.divisions import FALLING, MONDAY, NEXT_MONDAY, add_crowd, pass_midnight, tier_of
from tests.support.lines import SHORT_RUN_LAST
from tests.support.players import ALICE, BOB, SERVER, give_up, play, play_daily
from tests.support.seeding import add_result

pytestmark = pytest.mark.usefixtures("known_dailies")


async def test_finishing_before_the_catch_up_costs_no_week_its_title(services, db, clock):
    await add_result(db, ALICE, MONDAY, 800)
    await add_result(db, BOB, MONDAY, 500)
    clock.advance(days=25)
    await play_daily(services, db, ALICE)
    await settle_on(services, TODAY + 25)
    assert await titles(services) == [(MONDAY, "p1")]


async def test_a_move_after_the_time_is_up_does_not_count_before_settling(services, clock):
    board = await play(services, ALICE, await services.daily(ALICE), SHORT_RUN_LAST[:2])
    pass_midnight(clock, TODAY + 1)
    await give_up(services, ALICE, await play(services, ALICE, board, SHORT_RUN_LAST[2:]))
    await settle_on(services, TODAY + 1)
    assert await table(services, Tab.YESTERDAY) == [(1, "p1", 10)]


async def test_deleting_after_the_time_is_up_leaves_the_title_vacant(services, db, clock):
    await add_result(db, ALICE, SUNDAY, 800)
    await add_result(db, BOB, SUNDAY, 500)
    pass_midnight(clock, NEXT_MONDAY)
    await services.erasure.erase(ALICE.id)
    await settle_on(services, NEXT_MONDAY)
    assert await titles(services) == [(MONDAY,)]


async def test_an_early_player_gets_a_division_though_monday_was_cut_short(services, db, clock):
    await add_crowd(db, MONDAY, FALLING)
    pass_midnight(clock, NEXT_MONDAY)
    await services.daily(ALICE)
    with patch.object(division_service, "enter_where_due", side_effect=TimeoutError):
        await settle_on(services, NEXT_MONDAY)
    await settle_on(services, NEXT_MONDAY, minutes=1)
    assert await tier_of(services, ALICE) == 0


async def test_a_streak_is_right_the_moment_a_laptop_wakes(services, db, clock):
    await play_daily(services, db, ALICE)
    await services.mark_up()
    clock.advance(days=5)
    assert (await services.streaks.of_player(ALICE.id, SERVER)).current == 1


async def test_settling_makes_no_more_queries_as_the_streak_grows(services, db):
    queries = []
    for day in range(TODAY, TODAY + 15):
        await add_result(db, ALICE, day, 10)
        with patch.object(db, "read_heavy", wraps=db.read_heavy) as reads:
            await settle_on(services, day + 1)
        queries.append(reads.call_count)
    assert queries[14] == queries[7] and (await store.find_day(db, SERVER, day)).streak == 15


async def test_a_streak_from_before_the_upgrade_is_counted_again(services, db):
    for day in (TODAY - 3, TODAY - 1):
        await add_result(db, ALICE, day, 10)
    await settle_on(services, TODAY)
    await db.write("UPDATE settled_days SET streak = 1")
    await installation.set_fact(db, "last day before version 4", str(TODAY - 1))
    await add_result(db, ALICE, TODAY, 10)
    await settle_on(services, TODAY + 1)
    assert (await store.find_day(db, SERVER, TODAY)).streak == 3
