"""A period is settled once, and nothing changes it afterwards."""

import asyncio
from dataclasses import replace

import pytest

from bot.config.model import Config
from bot.features.standings.model import Tab
from bot.features.standings.settled.model import CONTENDERS, Honours, LateTry
from bot.features.standings.settled.views import hall_of_fame
from bot.game import days
from bot.platform import journal
from bot.platform.discord.messages import SPACER
from tests.support.clock import TODAY
from tests.support.divisions import (
    MONDAY,
    NEXT_MONDAY,
    add_crowd,
    pass_midnight,
    set_date,
    settle,
)
from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, give_up, play, player
from tests.support.released import contents
from tests.support.seeding import add_member, add_result
from tests.support.services import NamedServices

pytestmark = pytest.mark.usefixtures("known_dailies")
SUNDAY = NEXT_MONDAY - 1
CAROL = player(3)


async def table(services, tab):
    board = await services.leaderboards.leaderboard(player(99), tab)
    return [
        (row.rank, row.name, row.score, *"🏆"[: row.player in board.champions])
        for row in board.rows
    ]


async def titles(services):
    found = await services.leaderboards.hall_of_fame(SERVER, 0)
    return [(each.window.first, *each.champions.values()) for each in found.titles]


async def settle_on(services, day, **later):
    pass_midnight(services.clock, day, **later)
    await settle(services)


@pytest.fixture
async def week(services, db):
    """Alice has won the week, and Bob its Sunday."""
    await add_result(db, ALICE, MONDAY, 800)
    for who, score in ((ALICE, 100), (BOB, 500), (CAROL, 300)):
        await add_result(db, who, SUNDAY, score)
    await settle_on(services, NEXT_MONDAY)


FINAL = [(1, "p1", 900, "🏆"), (2, "p2", 500), (3, "p3", 300)]


async def test_a_try_has_30_minutes_after_midnight_and_then_counts_as_it_stands(services, clock):
    line = best_line(NORMAL)
    set_date(clock, TODAY + 1, minutes=-1)
    quick = await services.daily(ALICE)
    slow = await play(services, BOB, await services.daily(BOB), line[:12])
    await settle_on(services, TODAY + 1, seconds=-1)
    await play(services, ALICE, quick, line)
    assert await services.leaderboards.late_try(BOB, slow) is None
    await settle_on(services, TODAY + 1)
    assert await services.leaderboards.late_try(BOB, slow) == LateTry(score=slow.sight.score)
    await play(services, BOB, slow, line[12:])
    for tab in (Tab.YESTERDAY, Tab.THIS_WEEK, Tab.ALL_TIME):
        assert await table(services, tab) == [(1, "p1", NORMAL_BEST), (2, "p2", slow.sight.score)]
    assert slow.sight.score and (await services.stats(BOB)).totals[0].best_score == NORMAL_BEST
    assert (await services.exported(BOB))["late_tries"][0]["score"] == slow.sight.score


async def test_only_the_try_that_was_late_is_said_to_be_and_only_where_it_was(services, db, clock):
    await services.configure(OTHER_SERVER, zone="Los Angeles")
    in_the_west = replace(BOB, server=OTHER_SERVER)
    await add_member(db, in_the_west)
    set_date(clock, TODAY + 1, minutes=-5)
    late = await play(services, BOB, await services.daily(BOB), best_line(NORMAL)[:12])
    in_time = await give_up(services, ALICE, await services.daily(ALICE))
    await settle_on(services, TODAY + 1)
    assert await services.leaderboards.late_try(BOB, late)
    assert not await services.leaderboards.late_try(in_the_west, late)
    assert not await services.leaderboards.late_try(ALICE, in_time)
    assert not await services.leaderboards.late_try(BOB, await services.daily(BOB))
    (row, _) = (await services.leaderboards.leaderboard(ALICE, Tab.YESTERDAY)).rows
    assert (row.player, row.perfect) == (BOB.id, 0)


async def test_an_open_try_that_began_elsewhere_after_the_day_ended_here_does_not_count(
    services, db, clock
):
    await services.configure(OTHER_SERVER, zone="Los Angeles")
    await add_result(db, ALICE, TODAY, 100)
    await add_member(db, BOB)
    set_date(clock, TODAY + 1, minutes=10)
    in_the_west = replace(BOB, server=OTHER_SERVER)
    await play(services, in_the_west, await services.daily(in_the_west), best_line(NORMAL)[:12])
    await settle_on(services, TODAY + 1)
    assert await table(services, Tab.YESTERDAY) == [(1, "p1", 100)]


async def test_a_try_that_nobody_finishes_is_settled_too(services):
    board = await play(services, ALICE, await services.daily(ALICE), best_line(NORMAL)[:12])
    await settle_on(services, NEXT_MONDAY)
    assert await table(services, Tab.LAST_WEEK) == [(1, "p1", board.sight.score)]


@pytest.mark.parametrize("minutes", [-20, 600])
async def test_a_newcomer_brings_nothing_into_a_period_that_has_ended(services, db, clock, minutes):
    await add_result(db, ALICE, SUNDAY, 100)
    for day in (SUNDAY, NEXT_MONDAY):
        await add_result(db, replace(BOB, server=OTHER_SERVER), day, 1500)
    await settle_on(services, NEXT_MONDAY, minutes=minutes)
    await services.leaderboards.leaderboard(BOB, Tab.TODAY)
    await settle_on(services, NEXT_MONDAY, hours=11)
    assert await table(services, Tab.LAST_WEEK) == [(1, "p1", 100)]
    assert await table(services, Tab.YESTERDAY) == [(1, "p1", 100)]
    assert await table(services, Tab.THIS_MONTH) == [(1, "p2", 3000), (2, "p1", 100)]


async def test_an_old_post_reads_the_same_after_its_players_have_played_on(services, db, week):
    await settle_on(services, NEXT_MONDAY + 1)
    posts = [await services.post_contents.post(SERVER, day, "en") for day in (SUNDAY, NEXT_MONDAY)]
    for day in range(NEXT_MONDAY + 1, NEXT_MONDAY + 6):
        for who in (ALICE, BOB, CAROL):
            await add_result(db, who, day, 10)
        await settle_on(services, day + 1)
    assert posts[0].leaders[0].standing.name == posts[1].yesterday.podium[0].names[0] == "p2"
    assert posts == [await services.post_contents.post(SERVER, each.day, "en") for each in posts]


async def test_tables_are_deleted_in_time_and_titles_never(services, db, week):
    for day in (SUNDAY + 9, SUNDAY + 10, SUNDAY + 100):
        await add_result(db, BOB, day, 10)
        await settle_on(services, day + 1)
        post = await services.post_contents.post(SERVER, SUNDAY, "en")
        assert (post.is_forgotten, bool(post.leaders)) == (day > SUNDAY + 9, day == SUNDAY + 9)
    assert (await titles(services))[-1] == (MONDAY, "p1")
    for name in ("totals", "score_counts"):
        sql = f"SELECT 1 FROM {name} WHERE server = $1 AND first_day BETWEEN 1 AND $2"
        assert not await db.read(sql, SERVER, SUNDAY + 10)


async def test_a_new_zone_reopens_nothing(services, clock, week):
    await services.configure(SERVER, zone="Los Angeles")
    late = player(4)
    board = await services.daily(late)
    assert board.day == SUNDAY
    assert await services.leaderboards.late_try(late, board) == LateTry(score=None)
    await play(services, late, board, best_line(NORMAL))
    await settle_on(services, NEXT_MONDAY, hours=12)
    assert await table(services, Tab.LAST_WEEK) == FINAL
    assert len(await table(services, Tab.ALL_TIME)) == 3


async def test_a_day_that_a_new_zone_cuts_short_still_has_its_30_minutes(services, clock):
    clock.advance(hours=5)
    board = await services.daily(ALICE)
    clock.advance(seconds=1)
    await services.configure(SERVER, zone="Tokyo")
    for minutes, late in ((29, None), (1, LateTry(score=0))):
        clock.advance(minutes=minutes)
        await settle(services)
        assert await services.leaderboards.late_try(ALICE, board) == late


async def test_a_title_is_the_next_players_only_while_its_winner_is_hidden(services, week):
    await services.configure(SERVER, hide=ALICE)
    assert await table(services, Tab.LAST_WEEK) == [(1, "p2", 500, "🏆"), (2, "p3", 300)]
    assert (await services.stats(BOB)).honours.weeks == 1
    await services.configure(SERVER, restore=ALICE)
    assert await table(services, Tab.LAST_WEEK) == FINAL
    assert [(await services.stats(who)).honours.weeks for who in (ALICE, BOB)] == [1, 0]


async def test_a_winner_who_was_hidden_at_the_time_has_the_title_once_restored(services, db):
    for who, score in ((ALICE, 900), (BOB, 500)):
        await add_result(db, who, SUNDAY, score)
    await services.configure(SERVER, hide=ALICE)
    await settle_on(services, NEXT_MONDAY)
    assert await titles(services) == [(MONDAY, "p2")]
    await services.configure(SERVER, restore=ALICE)
    assert await table(services, Tab.LAST_WEEK) == FINAL[:2]


async def test_deleting_ones_data_leaves_the_title_vacant_and_moves_nobody_up(services, db, week):
    assert (await services.exported(ALICE))["contenders"][0]["score"] == 900
    await services.erasure.erase(ALICE.id)
    assert str(ALICE.id) not in repr(await contents(db))
    assert await table(services, Tab.LAST_WEEK) == [(1, None, 900), *FINAL[1:]]
    assert (await services.leaderboards.leaderboard(BOB, Tab.LAST_WEEK)).rows[0].player < 0
    assert await titles(services) == [(MONDAY,)]
    assert [name for _, name, _ in await table(services, Tab.THIS_MONTH)] == ["p2", "p3"]


async def test_a_hidden_winner_who_deletes_their_data_takes_no_title_away(services, week):
    await services.configure(SERVER, hide=ALICE)
    await services.erasure.erase(ALICE.id)
    assert await table(services, Tab.LAST_WEEK) == [(1, "p2", 500, "🏆"), (2, "p3", 300)]


async def test_a_title_needs_two_players_who_are_counted_once(services, db):
    await add_result(db, ALICE, SUNDAY, 900)
    await settle_on(services, NEXT_MONDAY)
    assert await titles(services) == []
    await add_result(db, ALICE, NEXT_MONDAY, 900)
    await add_result(db, BOB, NEXT_MONDAY + 3, 0)
    await settle_on(services, NEXT_MONDAY + 7)
    await services.erasure.erase(BOB.id)
    assert await titles(services) == [(NEXT_MONDAY, "p1")]


@pytest.mark.parametrize("settled_first", [True, False])
async def test_a_hidden_player_who_deletes_after_the_week_still_makes_two(
    services, db, settled_first
):
    await add_result(db, ALICE, SUNDAY, 900)
    await add_result(db, BOB, SUNDAY, 100)
    await services.configure(SERVER, hide=ALICE)
    pass_midnight(services.clock, NEXT_MONDAY)
    if settled_first:
        await settle(services)
    await services.erasure.erase(ALICE.id)
    await settle(services)
    assert await titles(services) == [(MONDAY, "p2")]
    assert await table(services, Tab.LAST_WEEK) == [(1, "p2", 100, "🏆")]


async def test_two_processes_settle_once(services, db, worker, clock):
    await add_result(db, ALICE, SUNDAY, 100)
    await add_result(db, BOB, SUNDAY, 10)
    pass_midnight(clock, NEXT_MONDAY)
    other = NamedServices(db, worker, clock, Config())
    await asyncio.gather(*(each.settling.settle_due(SERVER) for each in (services, other)))
    assert await titles(services) == [(MONDAY, "p1")]


async def test_a_restore_brings_back_the_title_that_was_announced(services, db, week):
    entries = await journal.entries_of(db)
    for name in ("journal", "contenders", "settled_days"):
        await db.write(f"DELETE FROM {name}")
    await db.write("UPDATE totals SET score = 1 WHERE player = $1", ALICE.id)  # her days were lost
    await services.journal.replay(entries)
    await services.settling.settle_due(SERVER)
    assert await titles(services) == [(MONDAY, "p1")] and str(ALICE.id) not in repr(entries)


async def test_the_hall_of_fame_has_weeks_and_months_the_newest_first(services, db):
    winners = {54: [BOB], 61: [ALICE], 68: [BOB, CAROL], 75: [], 82: [BOB], 89: [ALICE]}
    for monday, tied in winners.items():
        for who in tied:
            await add_result(db, who, monday, 500, finished=who.id % 10)
        await add_result(db, player(9), monday, 0)
        await settle_on(services, monday + 7)
    assert await titles(services) == [
        *((89, "p1"), (60, "p1", "p2"), (82, "p2"), (68, "p2", "p3")),
        *((61, "p1"), (54, "p2"), (32, "p2")),
    ]
    found = await services.leaderboards.hall_of_fame(SERVER, 0)
    assert hall_of_fame(found, has_division=False).embed.description.splitlines()[:4] == [
        *("👑 Most titles: p2, with **5**", SPACER),
        *("Week of 30 Mar · p1", "🏆 **March 2026** · p1 and p2"),
    ]
    assert (await services.stats(BOB)).honours == Honours(weeks=3, months=2, highest_tier=None)
    assert (await services.stats(BOB, replace(BOB, server=OTHER_SERVER))).honours.weeks == 0
    assert (await services.stats(BOB, replace(BOB, server=None))).honours.weeks == 3


async def test_nobody_is_champion_with_nothing(services, db):
    await add_result(db, ALICE, SUNDAY, 0)
    await settle_on(services, NEXT_MONDAY)
    assert await titles(services) == []


async def test_the_champion_of_a_crowd_is_its_best_player(services, db):
    crowd = await add_crowd(db, SUNDAY, range(10, 10 * (CONTENDERS + 3), 10))
    await settle_on(services, NEXT_MONDAY)
    assert await titles(services) == [(MONDAY, crowd[-1].name)]


async def test_each_server_settles_at_its_own_midnight(services, db):
    await services.configure(SERVER, zone="Los Angeles")
    await add_result(db, player(9, OTHER_SERVER), SUNDAY, 100)
    await add_result(db, BOB, SUNDAY - 1, 100)
    await add_result(db, CAROL, SUNDAY - 1, 10)
    await settle_on(services, NEXT_MONDAY)
    await add_result(db, BOB, SUNDAY, 500)
    assert await table(services, Tab.TODAY) == [(1, "p2", 500)]
    assert await titles(services) == []
    await settle_on(services, NEXT_MONDAY, zone="America/Los_Angeles")
    assert await table(services, Tab.LAST_WEEK) == [(1, "p2", 600, "🏆"), (2, "p3", 10)]
    assert await titles(services) == [(MONDAY, "p2")]


async def test_a_new_servers_first_post_is_not_taken_for_a_forgotten_one(services, db):
    await add_result(db, player(9, OTHER_SERVER), TODAY, 100)
    await settle_on(services, TODAY + 1)
    assert not (await services.post_contents.post(SERVER, TODAY - 1, "en")).is_forgotten


async def test_one_servers_settling_forgets_nothing_of_anothers(services, db, week):
    await add_result(db, player(9, OTHER_SERVER), SUNDAY + 20, 100)
    await settle_on(services, SUNDAY + 21)
    yesterday = await services.post_contents.yesterday(SERVER, SUNDAY)
    assert yesterday.podium[0].names == ["p2"]


async def test_the_latest_settled_day_is_as_final_as_the_first(services, db):
    for day in (TODAY, TODAY + 1):
        await add_result(db, ALICE, day, 100)
        await settle_on(services, day + 1)
    await services.leavers.note(SERVER, ALICE.id, is_there=False)
    assert await table(services, Tab.YESTERDAY) == [(1, "p1", 100)]
    assert await table(services, Tab.THIS_WEEK) == []


async def test_a_week_and_a_month_that_begin_together_have_their_own_champions(services, db):
    june = MONDAY + 91
    assert days.date_of(june).day == 1
    await add_result(db, BOB, june, 50)
    await add_result(db, CAROL, june + 7, 10)
    for who, day, score in ((ALICE, june, 100), (BOB, june + 7, 900)):
        await add_result(db, who, day, score)
        await settle_on(services, day + 7)
    await settle_on(services, june + 30)
    assert await titles(services) == [(june, "p2"), (june + 7, "p2"), (june, "p1")]


async def test_a_week_in_which_nobody_scored_has_no_champion(services, db):
    for who in (ALICE, BOB):
        await add_result(db, who, SUNDAY, 0)
    await settle_on(services, NEXT_MONDAY)
    assert await titles(services) == []
