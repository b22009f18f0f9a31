from datetime import UTC, datetime

from bot.service.admin import Changes
from bot.service.standings import Period
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, player
from tests.support.seeding import add_result


async def test_ties_share_a_rank_across_pages_and_the_viewer_always_shows(services, db):
    for number, score in enumerate([900, 900, *[500] * 10, 20], 1):
        await add_result(db, player(number), TODAY, score)
    await add_result(db, player(99, OTHER_SERVER), TODAY, 2000)
    first = await services.standings.leaderboard(player(13), Period.TODAY)
    assert [row.rank for row in first.rows] == [1, 1, *[3] * 8]
    assert (first.own.rank, first.players, first.pages) == (13, 13, 2)
    second = await services.standings.leaderboard(ALICE, Period.TODAY, 1)
    assert ([row.rank for row in second.rows], second.own.rank) == ([3, 3, 13], 1)
    assert await services.standings.leaderboard(player(13), Period.TODAY, 9) == first
    in_dm = await services.standings.leaderboard(player(3, None), Period.TODAY)
    assert (in_dm.rows, in_dm.own.rank, in_dm.players) == (None, 4, 14)


async def test_a_week_counts_five_days_and_a_month_twenty(services, db, clock):
    clock.now = datetime(2026, 3, 29, 12, tzinfo=UTC)  # a Sunday, daily #88
    for day in range(58, 89):
        await add_result(db, ALICE, day, day * 10, perfect=day in (58, 82))
    totals = [(await services.standings.leaderboard(ALICE, period)).own[-2:] for period in Period]
    assert totals == [
        (880, 0),
        (870, 0),
        (10 * sum(range(84, 89)), 1),
        (10 * sum(range(69, 89)), 1),
        (10 * sum(range(58, 89)), 2),
    ]
    clock.advance(days=1)
    assert (await services.standings.leaderboard(ALICE, Period.WEEK)).players == 0


async def test_an_unfinished_try_is_not_listed(services):
    await services.daily.today(ALICE)
    for period in Period:
        for who in (ALICE, ALICE._replace(server=None)):
            board = await services.standings.leaderboard(who, period)
            assert (board.own, board.players) == (None, 0)


async def test_hiding_is_for_one_server_and_can_be_undone(services, db):
    await add_result(db, ALICE, TODAY, 900)
    await add_result(db, BOB, TODAY, 100)
    await services.admin.change(SERVER, Changes(hide=ALICE))
    here = await services.standings.leaderboard(ALICE, Period.ALL_TIME)
    assert ([row[::2] for row in here.rows], here.viewer_hidden) == ([(1, "p2", 0)], True)
    away = await services.standings.leaderboard(ALICE._replace(server=OTHER_SERVER), Period.TODAY)
    assert away.own.rank == 1
    await services.admin.change(SERVER, Changes(restore=ALICE))
    assert (await services.standings.leaderboard(BOB, Period.TODAY)).own.rank == 2


async def test_a_recap_counts_winners_and_the_commonest_fatal_move(services, db, clock):
    await services.admin.change(SERVER, Changes(recap_channel=5, recap_hour=16))
    results = [(1700, True, None), (1500, False, None), (1500, False, None), (400, False, 9)]
    for number, result in enumerate([*results, (300, False, 4), (200, False, 9)], 1):
        await add_result(db, player(number), TODAY - 1, *result)
    for day in (TODAY - 2, TODAY - 4):
        await add_result(db, BOB, day, 10)
    assert await services.recaps.due() == []
    clock.advance(hours=1)
    (due,) = await services.recaps.due()
    recap = await services.recaps.claim(due)
    assert recap.podium == [(1, 1700, True, ["p1"]), (2, 1500, False, ["p2", "p3"])]
    assert recap[2:] == (6, 3, 2, 9)
    assert await services.recaps.claim(due) is None
    assert await services.recaps.due() == []
    await services.recaps.settle(due, "Discord was failing.", retry=True)
    assert [again.day for again in await services.recaps.due()] == [due.day]
