import asyncio
from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.config.model import Config
from bot.errors import DatabaseUnavailable
from bot.features.standings.division import store
from bot.features.standings.division.model import LastWeek, WinnersGone
from bot.features.standings.model import Tab
from bot.game import days
from tests.support.clock import TODAY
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
from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, play, play_daily, player
from tests.support.seeding import add_result
from tests.support.services import NamedServices


async def all_entries(db):
    return [tuple(row) for row in await db.read(f"{store.ENTRIES.select_sql} ORDER BY 1, 2, 3")]


@pytest.fixture
async def crowd(services, db, known_dailies):
    """In divisions for the week of the clock, which nobody has played yet."""
    crowd = await add_crowd(db, MONDAY - 1, FALLING)
    await settle(services)
    return crowd


@pytest.fixture
def other_process(db, worker, clock):
    return NamedServices(db, worker, clock, Config())


async def test_the_week_turns_half_an_hour_after_the_servers_own_midnight(
    services, db, clock, crowd
):
    await services.configure(SERVER, zone="Asia/Kathmandu")
    await add_crowd(db, TODAY, FALLING)
    pass_midnight(clock, NEXT_MONDAY, "Asia/Kathmandu", seconds=-1)
    await settle(services)
    assert await tier_of(services, crowd[20]) == 0
    clock.advance(seconds=1)
    await settle(services)
    assert [await tier_of(services, crowd[n]) for n in (14, 15, 24, 25)] == [1, 0, 1, 0]


async def test_an_unfinished_try_counts_as_it_stands_and_its_end_changes_no_move(
    services, other_process, db, clock, crowd
):
    await add_crowd(db, TODAY, [*[50] * 20, *[5] * 17, None, None, 5])
    set_date(clock, NEXT_MONDAY, minutes=-1)
    ahead, late = crowd[37:39]
    await play(services, ahead, await services.daily(ahead), best_line(NORMAL)[:6])
    board = await services.daily(late)
    clock.advance(minutes=31)
    await settle(services)
    await play(services, late, board, best_line(NORMAL))
    await settle(other_process)  # as after a restart
    assert [await tier_of(services, who) for who in (ahead, late)] == [1, 0]
    assert (await services.leaderboards.leaderboard(late, Tab.LAST_WEEK)).own.score == 0


async def test_two_processes_regroup_once(services, other_process, db, clock, crowd):
    await add_crowd(db, TODAY, FALLING)
    pass_midnight(clock, NEXT_MONDAY)
    await asyncio.gather(settle(services), settle(other_process))
    assert [await tier_of(services, who) for who in crowd[10:30:5]] == [1, 0, 1, 0]


async def test_a_regrouping_that_is_cut_short_shows_nothing_and_is_done_again(
    services, db, clock, crowd
):
    await add_crowd(db, TODAY, FALLING)
    pass_midnight(clock, NEXT_MONDAY)
    with patch.object(store, "add_week", side_effect=DatabaseUnavailable("down")):
        await settle(services)
    assert await tier_of(services, crowd[20]) == 0
    await services.configure(SERVER, hide=crowd[20])
    clock.advance(minutes=1)
    await settle(services)
    assert [await tier_of(services, crowd[n]) for n in (20, 25, 26)] == [None, 1, 0]


async def test_a_newcomer_is_placed_at_their_first_daily_by_their_results(services, db, crowd):
    for day in (MONDAY - 9, MONDAY - 8):
        await add_result(db, replace(BOB, server=OTHER_SERVER), day, 900)
    await services.leaderboards.leaderboard(BOB, Tab.TODAY)
    assert await tier_of(services, BOB) is None
    for who in (ALICE, BOB):
        await services.daily(who)
    assert [await tier_of(services, who) for who in (ALICE, BOB)] == [0, 1]


async def test_a_newcomer_is_judged_by_the_best_five_of_their_last_seven(services, db, crowd):
    """The tiers' typical totals are about 1,000 and 3,000."""
    scores = {ALICE: [2000, *[300] * 7], BOB: [0, 0, *[450] * 5]}
    for who, results in scores.items():
        for day, score in enumerate(results, MONDAY - 20):
            await add_result(db, replace(who, server=OTHER_SERVER), day, score)
        await services.daily(who)
    assert [await tier_of(services, who) for who in scores] == [0, 1]


async def test_only_those_in_this_weeks_divisions_have_one(services, crowd):
    assert await services.divisions.has_division(crowd[0])
    assert not await services.divisions.has_division(ALICE)


async def test_a_table_opens_on_the_players_own_page_unless_another_is_asked_for(
    services, db, crowd
):
    await add_crowd(db, TODAY, FALLING)
    own, first = [await services.divisions.table(crowd[12], page) for page in (None, 0)]
    assert [row.rank for row in own.board.rows] == [*range(11, 21)]
    assert [row.rank for row in first.board.rows] == [*range(1, 11)]
    assert (own.board.page, own.board.pages, own.own_index) == (1, 2, 12)


async def test_someone_yet_to_play_is_listed_below_a_total_of_0(services, db, crowd):
    await add_crowd(db, TODAY, [None, 0])
    played, waiting = (await services.divisions.table(crowd[0], 0)).board.rows[:2]
    assert (played.name, waiting.name, waiting.score) == ("p101", "p100", 0)


async def test_last_weeks_try_gives_no_place_in_this_weeks_division(services, crowd):
    assert await services.divisions.table_after(crowd[0], MONDAY)
    assert await services.divisions.table_after(crowd[0], MONDAY - 1) is None


async def test_a_regrouping_leaves_nobody_without_their_last_rank(services, db, clock, crowd):
    await add_crowd(db, TODAY, FALLING)
    pass_midnight(clock, NEXT_MONDAY)
    await settle(services)
    ranks = [(await services.divisions.last_week(who, NEXT_MONDAY)).rank for who in crowd]
    assert ranks == [*range(1, 21)] * 2


async def test_winners_are_paged(services, db, clock, known_dailies):
    for day, monday in ((MONDAY - 1, MONDAY), (TODAY, NEXT_MONDAY)):
        await add_crowd(db, day, range(1, 261))
        pass_midnight(clock, monday)
        await settle(services)
    first, last = [await services.divisions.winners(SERVER, MONDAY, page) for page in (0, 1)]
    assert (last.week, last.page, last.pages) == (MONDAY, 1, 2)
    assert len(first.winners) == 10 and last.winners
    assert not any(each in first.winners for each in last.winners)
    assert first.winners[0].division.tier > last.winners[-1].division.tier == 0


async def test_newcomers_go_to_the_smallest_division(services, db, known_dailies):
    await add_crowd(db, MONDAY - 1, [10] * 151)
    await settle(services)
    newcomers = [player(number) for number in range(1, 5)]
    for who in newcomers:
        await services.daily(who)
    tables = [await services.divisions.table(who, None) for who in newcomers]
    assert [(each.division.number, each.board.players) for each in tables] == [(1, 17), (2, 17)] * 2


async def test_a_daily_played_elsewhere_counts_once_its_player_comes_here(services, db, crowd):
    await play_daily(services, db, replace(ALICE, server=OTHER_SERVER), "win")
    assert (await services.divisions.table(ALICE, None)).board.own.score == NORMAL_BEST


async def test_a_try_begun_before_the_servers_monday_is_placed_at_the_regrouping(
    services, db, clock, crowd
):
    await services.configure(OTHER_SERVER, zone="Asia/Tokyo")
    await add_crowd(db, TODAY, FALLING)
    await services.leaderboards.leaderboard(ALICE, Tab.TODAY)
    set_date(clock, NEXT_MONDAY, hours=-1)
    await services.daily(replace(ALICE, server=OTHER_SERVER))
    assert await tier_of(services, ALICE) is None
    clock.advance(hours=2)
    await settle(services)
    assert await tier_of(services, ALICE) == 0


async def test_someone_who_stays_away_goes_down_once_as_their_table_showed(
    services, db, clock, crowd
):
    away = crowd[0]
    await db.write("UPDATE tries SET score = 0 WHERE player = $1", away.id)
    for monday in (MONDAY, NEXT_MONDAY, NEXT_MONDAY + 7):
        await add_crowd(db, monday, [None, *FALLING[1:]])
        pass_midnight(clock, monday + 7)
        await settle(services)
        assert await tier_of(services, away) is None
    await services.daily(away)
    assert await tier_of(services, away) == 0
    assert (await services.stats(away)).honours.highest_tier == 1
    assert await services.divisions.last_week(away, NEXT_MONDAY + 14) is None
    assert [entry[2] for entry in await all_entries(db) if entry[0] == crowd[1].id] == [
        NEXT_MONDAY + 7,
        NEXT_MONDAY + 14,
    ]


async def test_a_hidden_player_leaves_the_table_and_returns_when_restored(services, db, crowd):
    await add_crowd(db, TODAY, FALLING)
    await services.configure(SERVER, hide=crowd[0])
    table = await services.divisions.table(crowd[1], None)
    assert (table.board.own.rank, table.board.players) == (1, 19)
    assert not await services.divisions.has_division(crowd[0])
    await services.configure(SERVER, restore=crowd[0])
    assert (await services.divisions.table(crowd[0], None)).board.own.rank == 1


async def test_an_entry_is_exported_and_deleted_with_its_player(services, crowd):
    assert [each["tier"] for each in (await services.exported(crowd[0]))["division_entries"]] == [1]
    await services.erasure.erase(crowd[0].id)
    assert (await services.divisions.table(crowd[1], None)).board.players == 19


async def test_a_change_of_zone_back_to_sunday_moves_nobody_twice(services, db, clock, crowd):
    await add_crowd(db, TODAY, FALLING)
    set_date(clock, NEXT_MONDAY, hours=1)
    await settle(services)
    decided = await all_entries(db)
    await services.configure(SERVER, zone="America/Denver")
    for _ in range(2):
        clock.advance(hours=4)
        await settle(services)
        assert await all_entries(db) == decided and await tier_of(services, crowd[20]) == 1


async def test_only_the_first_daily_of_a_week_tells_how_the_last_ended(services, db, clock, crowd):
    await add_crowd(db, TODAY, FALLING)
    set_date(clock, NEXT_MONDAY + 1)
    await settle(services)
    for _ in range(2):
        ended = await services.divisions.last_week(crowd[22], NEXT_MONDAY + 1)
        assert ended == LastWeek(tier=0, rank=3, new_tier=1, is_paused=False)
    assert await services.divisions.last_week(crowd[22], NEXT_MONDAY + 2) is None
    assert await services.divisions.last_week(crowd[23], NEXT_MONDAY + 2)


async def test_a_week_that_nobody_played_moves_nobody(services, db, clock, crowd):
    await add_crowd(db, TODAY, FALLING)
    pass_midnight(clock, NEXT_MONDAY)
    await settle(services)
    before = [await tier_of(services, who) for who in crowd]
    pass_midnight(clock, NEXT_MONDAY + 15)
    await settle(services)
    assert [await tier_of(services, who) for who in crowd] == before and set(before) == {0, 1}
    assert (await services.divisions.table(crowd[0], None)).board.window.first == NEXT_MONDAY + 14


async def test_two_thin_weeks_pause_divisions_and_everyone_keeps_their_tier(
    services, db, clock, crowd
):
    few = [*[None] * 20, *FALLING[20:26]]
    for monday, scores in ((MONDAY, few), (NEXT_MONDAY, few)):
        await add_crowd(db, monday, scores)
        pass_midnight(clock, monday + 7)
        await settle(services)
        assert await services.divisions.has_division(crowd[20]) == (monday == MONDAY)
    assert (await services.divisions.last_week(crowd[20], NEXT_MONDAY + 7)).is_paused
    await add_crowd(db, NEXT_MONDAY + 7, FALLING[::-1])
    pass_midnight(clock, NEXT_MONDAY + 14)
    await settle(services)
    assert [await tier_of(services, crowd[n]) for n in (0, 19, 20, 39)] == [1, 1, 1, 0]


async def test_of_those_who_have_not_played_last_weeks_best_is_listed_first(services, db, clock):
    crowd = await add_crowd(db, MONDAY - 1, FALLING[::-1])
    await settle(services)
    table = await services.divisions.table(crowd[39], None)
    assert (table.own_index, table.moves.down) == (0, range(20, 20))


async def test_a_divisions_winners_stand_and_pass_on_only_while_hidden(services, db, clock, crowd):
    await add_crowd(db, TODAY, [70, 70, *[10] * 16, None, None, 0])
    pass_midnight(clock, NEXT_MONDAY)
    await settle(services)
    (won,) = (await services.divisions.winners(SERVER, MONDAY, 0)).winners
    assert (won.names, won.total) == (["p100", "p101"], 70)
    await services.configure(SERVER, hide=crowd[0])
    assert (await services.divisions.winners(SERVER, MONDAY, 0)).winners[0].names == ["p101"]
    await services.configure(SERVER, hide=crowd[1])
    assert (await services.divisions.winners(SERVER, MONDAY, 0)).winners[0].total == 10
    await services.configure(SERVER, restore=crowd[1])
    await services.erasure.erase(crowd[1].id)
    assert (await services.divisions.winners(SERVER, MONDAY, 0)).winners == []
    for server, week in (
        (SERVER, NEXT_MONDAY),
        (SERVER, MONDAY - 7),
        (OTHER_SERVER, MONDAY),
        (None, MONDAY),
    ):
        with pytest.raises(WinnersGone):
            await services.divisions.winners(server, week, 0)


async def test_each_server_has_its_own_divisions(services, db, clock, crowd):
    await add_crowd(db, TODAY, FALLING)
    away = [replace(who, server=OTHER_SERVER) for who in crowd[5:]]
    for who in away:
        await services.leaderboards.leaderboard(who, Tab.TODAY)
    pass_midnight(clock, NEXT_MONDAY)
    await settle(services)
    here, there = [await services.divisions.table(who, None) for who in (crowd[17], away[12])]
    assert (here.division.tier, here.board.players) == (0, 20)
    assert (there.division.tier, there.board.players) == (1, 18)
    assert await services.divisions.last_week(away[12], NEXT_MONDAY) is None
    assert await services.divisions.table(replace(crowd[0], server=None), None) is None


async def test_stats_keep_the_highest_tier_on_that_server_after_going_down(
    services, db, clock, crowd
):
    await add_crowd(db, MONDAY, FALLING)
    pass_midnight(clock, NEXT_MONDAY)
    await settle(services)
    relegated, promoted, stayed = crowd[19], crowd[20], crowd[39]
    assert [await tier_of(services, who) for who in (relegated, promoted, stayed)] == [0, 1, 0]
    highest = services.leaderboards.honours
    assert [
        (await highest(who.id, SERVER)).highest_tier for who in (relegated, promoted, stayed)
    ] == [1, 1, 0]
    assert (await highest(promoted.id, OTHER_SERVER)).highest_tier is None


async def test_a_table_gives_the_points_needed_and_the_end_of_the_servers_week(services, db, crowd):
    await services.configure(SERVER, zone="Tokyo")
    await add_crowd(db, MONDAY, FALLING)
    table = await services.divisions.table(crowd[26], None)
    assert table.points_needed == 210 and table.ends_at == days.begins(NEXT_MONDAY, "Asia/Tokyo")


async def test_a_tie_goes_to_whoever_reached_the_total_first(services, db, crowd):
    """The later player did better last week, and has the lower id."""
    for finished, who in enumerate((crowd[1], crowd[0]), 1):
        await add_result(db, who, TODAY, 500, finished=finished)
    table = await services.divisions.table(crowd[0], 0)
    assert [row.name for row in table.board.rows[:2]] == ["p101", "p100"]
