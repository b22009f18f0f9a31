from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import product

import pytest

from bot.features.standings import store as standings_store
from bot.features.standings.model import Tab
from bot.features.stats.model import Span
from bot.features.stats.service import PlayerStats
from bot.game.days import date_of, day_of
from bot.game.service.members import Members
from tests.support.clock import TODAY
from tests.support.divisions import add_crowd
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, give_up, player
from tests.support.seeding import add_result, set_rating


async def test_ties_share_a_rank_across_pages_and_the_viewer_always_shows(services, db):
    for number, score in enumerate([900, 900, *[500] * 10, 20], 1):
        await add_result(db, player(number), TODAY, score)
    await add_result(db, player(99, OTHER_SERVER), TODAY, 2000)
    first = await services.leaderboards.leaderboard(player(13), Tab.TODAY)
    assert [row.rank for row in first.rows] == [1, 1, *[3] * 8]
    assert (first.own.rank, first.players, first.pages) == (13, 13, 2)
    second = await services.leaderboards.leaderboard(ALICE, Tab.TODAY, 1)
    assert ([row.rank for row in second.rows], second.own.rank) == ([3, 3, 13], 1)
    assert await services.leaderboards.leaderboard(player(13), Tab.TODAY, 9) == first
    in_dm = await services.leaderboards.leaderboard(player(3, None), Tab.TODAY)
    assert (in_dm.rows, in_dm.own.rank, in_dm.players) == (None, 4, 14)


@pytest.mark.parametrize(
    ("tab", "days_counted", "stars"),
    [
        (Tab.TODAY, [88], 0),
        (Tab.YESTERDAY, [87], 0),
        (Tab.THIS_WEEK, range(84, 89), 1),
        (Tab.THIS_MONTH, range(69, 89), 1),
        (Tab.ALL_TIME, range(58, 89), 2),
    ],
)
async def test_a_week_counts_five_days_and_a_month_twenty(
    services, db, clock, tab, days_counted, stars
):
    clock.now = datetime(2026, 3, 29, 12, tzinfo=UTC)  # a Sunday, daily #88
    for day in range(58, 89):
        await add_result(db, ALICE, day, day * 10, perfect=day in (58, 82))
    own = (await services.leaderboards.leaderboard(ALICE, tab)).own
    assert (own.score, own.perfect) == (10 * sum(days_counted), stars)


async def test_a_new_week_starts_empty(services, db, clock):
    await add_result(db, ALICE, TODAY + 4, 10)
    clock.advance(days=5)
    assert (await services.leaderboards.leaderboard(ALICE, Tab.THIS_WEEK)).players == 0


async def test_an_unfinished_try_is_not_listed(services):
    await services.daily(ALICE)
    for period in Tab:
        for who in (ALICE, replace(ALICE, server=None)):
            board = await services.leaderboards.leaderboard(who, period)
            assert (board.own, board.players) == (None, 0)


async def test_hiding_is_for_one_server_and_can_be_undone(services, db):
    await add_result(db, ALICE, TODAY, 900)
    await add_result(db, BOB, TODAY, 100)
    await services.configure(SERVER, hide=ALICE)
    here = await services.leaderboards.leaderboard(ALICE, Tab.ALL_TIME)
    assert ([(row.rank, row.name) for row in here.rows], here.viewer_hidden) == ([(1, "p2")], True)
    away = await services.leaderboards.leaderboard(replace(ALICE, server=OTHER_SERVER), Tab.TODAY)
    assert away.own.rank == 1
    await services.configure(SERVER, restore=ALICE)
    assert (await services.leaderboards.leaderboard(BOB, Tab.TODAY)).own.rank == 2


async def test_the_days_that_count_are_the_best_and_not_the_latest(services, db, clock):
    clock.now = datetime(2026, 3, 29, 12, tzinfo=UTC)  # a Sunday, daily #88
    week = [900, 10, 800, 700, 20, 600, 500]
    for day, score in enumerate([2000, *[30] * 21, *week], 60):
        await add_result(db, ALICE, day, score)
    this_week, this_month = [
        (await services.leaderboards.leaderboard(ALICE, tab)).own.score
        for tab in (Tab.THIS_WEEK, Tab.THIS_MONTH)
    ]
    assert (this_week, this_month) == (3500, 2000 + 3500 + 14 * 30)


@pytest.mark.parametrize(
    ("today", "tab", "first", "last"),
    [
        ("2026-03-02", Tab.LAST_WEEK, "2026-02-23", "2026-03-01"),
        ("2026-03-08", Tab.LAST_WEEK, "2026-02-23", "2026-03-01"),
        ("2026-03-08", Tab.THIS_WEEK, "2026-03-02", "2026-03-08"),
        ("2026-03-31", Tab.LAST_MONTH, "2026-02-01", "2026-02-28"),
        ("2027-01-01", Tab.LAST_MONTH, "2026-12-01", "2026-12-31"),
        ("2026-03-01", Tab.YESTERDAY, "2026-02-28", "2026-02-28"),
    ],
)
def test_what_each_tab_covers(today, tab, first, last):
    window = tab.window(day_of(date.fromisoformat(today)))
    assert [str(date_of(day)) for day in (window.first, window.last)] == [first, last]


async def test_last_month_still_shows_on_the_last_day_of_this_one(services, db, clock):
    clock.now = datetime(2026, 8, 31, 12, tzinfo=UTC)
    today = day_of(clock.now.date())
    for day in (today - 61, today - 7, today):
        await add_result(db, ALICE, day, 10)
    for who in (ALICE, replace(ALICE, server=None)):
        for tab in (Tab.LAST_MONTH, Tab.LAST_WEEK):
            board = await services.leaderboards.leaderboard(who, tab)
            assert (board.tab, board.window, board.own.score) == (tab, tab.window(today), 10)
            assert (board.page, board.pages, board.viewer_hidden) == (0, 1, False)
    assert not (await services.leaderboards.leaderboard(BOB, Tab.TODAY)).viewer_hidden


async def test_stats_cover_30_dailies_in_the_viewers_zone(services, db, known_dailies, clock):
    await services.configure(SERVER, zone="Tokyo")
    clock.advance(days=30)
    for day in (TODAY + 1, TODAY + 2, TODAY + 31):
        await add_result(db, replace(BOB, server=OTHER_SERVER), day, day)
    stats = await services.get(PlayerStats).dailies(BOB.id, ALICE, Span.MONTH)
    assert stats.days == range(TODAY + 2, TODAY + 32)
    assert [each.day for each in stats.played] == [TODAY + 2, TODAY + 31]


@pytest.fixture
async def rated_players(services, db):
    """Twelve settled ratings. Players 11 and 12 tie for last."""
    for number in range(1, 13):
        await services.get(Members).join(player(number))
        await set_rating(db, player(number), 2000 - 10 * min(number, 11))


async def test_the_puzzle_table_names_its_players_and_counts_its_pages(services, rated_players):
    table = await services.leaderboards.leaderboard(player(3), Tab.PUZZLES, 1)
    assert [(row.rank, row.name) for row in table.rows] == [(11, "p11"), (11, "p12")]
    assert (table.pages, table.beaten) == (2, 9)


async def test_the_puzzle_table_opens_on_ones_own_page_and_a_tie_beats_nobody(
    services, rated_players
):
    table = await services.leaderboards.leaderboard(player(12), Tab.PUZZLES, None)
    assert (table.page, table.beaten) == (1, 0)


async def test_the_page_just_past_the_end_is_the_first(services, rated_players):
    assert (await services.leaderboards.leaderboard(player(99), Tab.PUZZLES, 2)).page == 0


async def test_in_a_dm_the_puzzle_table_has_ones_rating_among_everyone(services, rated_players):
    table = await services.leaderboards.leaderboard(player(3, server=None), Tab.PUZZLES)
    assert (table.own.rank, table.own.score, table.own.name, table.beaten) == (3, 1970, "p3", 9)


async def test_on_a_monday_the_day_and_the_week_are_separate_tables(services, db, clock):
    await add_result(db, ALICE, TODAY + 5, 100)
    clock.advance(days=5)
    table = await services.leaderboards.leaderboard(ALICE, Tab.TODAY)
    assert (table.players, len(table.rows)) == (1, 1)


async def test_each_row_has_its_own_stars(services, db):
    await add_result(db, ALICE, TODAY, 100)
    await add_result(db, player(2), TODAY, 1700, perfect=True)
    table = await services.leaderboards.leaderboard(ALICE, Tab.TODAY)
    assert [row.perfect for row in table.rows] == [1, 0]


async def test_clearing_empty_counts_keeps_the_others(services, db):
    await add_result(db, ALICE, TODAY, 100)
    await standings_store.clear_empty_counts(db)
    assert (await services.leaderboards.leaderboard(ALICE, Tab.TODAY)).players == 1


async def test_a_page_is_the_same_for_viewers_anywhere_in_a_long_table(services, db):
    crowd = await add_crowd(db, TODAY, [1000 - 10 * (2 * n // 3) for n in range(110)])
    expected = [(n + 1 - (n % 3 == 1), who.name) for n, who in enumerate(crowd)]
    for viewer, page in product((crowd[0], crowd[40], crowd[109]), (1, 3, 4, 10)):
        rows = (await services.leaderboards.leaderboard(viewer, Tab.TODAY, page)).rows
        assert [(row.rank, row.name) for row in rows] == expected[page * 10 :][:10]


async def test_a_new_puzzle_rating_leaves_the_dailys_tables_alone(services, db):
    await add_result(db, ALICE, TODAY, 300)
    await set_rating(db, ALICE, 1600)
    assert (await services.leaderboards.leaderboard(ALICE, Tab.TODAY)).own.score == 300


async def test_of_a_tie_the_first_to_finish_is_listed_first(services, clock, known_dailies):
    boards = {who: await services.daily(who) for who in (ALICE, BOB)}
    for who in (BOB, ALICE):
        clock.advance(minutes=1)
        await give_up(services, who, boards[who])
    rows = (await services.leaderboards.leaderboard(ALICE, Tab.TODAY)).rows
    assert [row.player for row in rows] == [BOB.id, ALICE.id]


async def test_a_later_result_of_0_does_not_lose_a_tie(services, db):
    await add_result(db, BOB, TODAY - 1, 500, finished=1)
    await add_result(db, ALICE, TODAY - 1, 500, finished=2)
    await add_result(db, BOB, TODAY, 0, finished=3)
    assert (await services.leaderboards.leaderboard(BOB, Tab.THIS_WEEK)).rows[0].name == "p2"
