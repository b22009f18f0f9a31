"""A player's list of their finished games."""

import pytest

from bot.engine.rules import DRAW, Mode
from bot.features.stats.game_list import GAMES_ON_A_PAGE, LISTED_UNDER, GameFilter, GameList
from bot.game.kinds import STATS
from tests.support.clock import TODAY
from tests.support.lines import (
    NORMAL,
    NORMAL_BEST,
    SHORT_RUN_LAST,
    best_line,
    finished,
    losing_line,
    start,
)
from tests.support.players import ALICE, BOB, give_up, play, play_daily
from tests.support.services import KINDS


async def lose(services, who=ALICE, **options):
    board = await play(services, who, await services.deal(who, deal=str(NORMAL), **options), "7")
    return (await give_up(services, who, board)).game


async def win(services):
    board = await services.deal(ALICE, deal=str(NORMAL))
    return (await play(services, ALICE, board, best_line(NORMAL))).game


async def page(services, *arguments, **options):
    return await services.get(GameList).page(ALICE, *arguments, **options)


def ids(found):
    return [game.id for game in found.games]


async def test_it_has_only_your_own_finished_games_and_the_newest_is_first(services):
    first, _theirs, second = await lose(services), await lose(services, BOB), await lose(services)
    await play(services, ALICE, await services.deal(ALICE, deal="12"), "7")
    assert ids(await page(services, GameFilter.ALL)) == [second, first]


async def test_each_filter_keeps_its_own_games(services, db, known_dailies):
    daily = (await play_daily(services, db, ALICE)).game
    won, face_down = await win(services), await lose(services, mode=Mode.FACE_DOWN)
    assert {wanted: ids(await page(services, wanted)) for wanted in GameFilter} == {
        GameFilter.ALL: [face_down, won, daily],
        GameFilter.PRACTICE: [face_down, won],
        GameFilter.DAILIES: [daily],
        GameFilter.CHALLENGES: [],
        GameFilter.RACES: [],
        GameFilter.FACE_UP: [won, daily],
        GameFilter.FACE_DOWN: [face_down],
        GameFilter.WON: [won],
        GameFilter.LOST: [face_down, daily],
    }


async def test_pages_follow_one_another_in_both_directions(services):
    games = [await lose(services) for _ in range(2 * GAMES_ON_A_PAGE + 1)][::-1]
    pages = [await page(services, GameFilter.ALL)]
    while pages[-1].has_older:
        pages.append(await page(services, GameFilter.ALL, ids(pages[-1])[-1]))
    assert [game for each in pages for game in ids(each)] == games
    assert [each.has_newer for each in pages] == [False, True, True]
    for at in (1, 2):
        assert await page(services, GameFilter.ALL, ids(pages[at])[0], newer=True) == pages[at - 1]


async def test_a_full_last_page_offers_no_next(services):
    for _ in range(GAMES_ON_A_PAGE):
        await lose(services)
    assert not (await page(services, GameFilter.ALL)).has_older


async def test_a_page_that_is_no_longer_there_gives_the_first(services):
    only = await lose(services)
    assert ids(await page(services, GameFilter.ALL, only)) == [only]


async def test_a_sealed_daily_is_listed_without_its_deal(services, db, known_dailies, clock):
    await play_daily(services, db, ALICE)
    assert (await page(services, GameFilter.ALL)).games[0].deal is None
    clock.advance(days=3)
    assert (await page(services, GameFilter.ALL)).games[0].deal == NORMAL


async def test_a_row_has_its_games_result_and_score(services):
    imperfect = finished(NORMAL, best_line(NORMAL)[:14] + "7777")
    lost, won = [
        await play(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)), line)
        for line in (losing_line(NORMAL), imperfect)
    ]
    await win(services)
    rows = (await page(services, GameFilter.ALL)).games
    assert [row.score for row in rows] == [NORMAL_BEST, won.sight.score, lost.sight.score]
    assert [row.outcome for row in rows] == ["won", "won", "lost"]
    assert [row.perfect for row in rows] == [True, False, False]


async def test_a_dailys_replay_is_told_from_its_ranked_try(services, db, known_dailies, clock):
    await play_daily(services, db, ALICE)
    clock.advance(days=3)
    await give_up(services, ALICE, await services.deal(ALICE))
    await give_up(
        services, ALICE, (await services.answered(services.archive.other_day, ALICE, TODAY)).board
    )
    rows = (await page(services, GameFilter.ALL)).games
    assert [row.daily for row in rows] == [TODAY, None, TODAY]
    assert [row.is_replay for row in rows] == [True, False, False]


async def test_a_game_is_dated_in_the_servers_zone(services, clock):
    clock.now = clock.now.replace(hour=20)
    await lose(services)
    (in_utc,) = (await page(services, GameFilter.ALL)).games
    await services.configure(ALICE.server, zone="Tokyo")
    (in_tokyo,) = (await page(services, GameFilter.ALL)).games
    assert in_tokyo.played_on == in_utc.played_on + 1


async def games_of(person):
    return await person.press(await person.slash("escalator-stats"), "Games")


async def test_a_game_opens_its_review_after_a_restart(world, alice):
    for deal in ("650", "12"):
        await alice.give_up(await alice.play(await alice.slash(deal=deal), "777"))
    games = await games_of(alice)
    await world.restart()
    review = await alice.choose_game(games, 1)
    assert games.private and review.private and "Review · Deal #650" in review.text


async def test_anothers_stats_have_no_way_to_their_games(alice, bob):
    await alice.give_up(await alice.play(await alice.slash(deal="650"), "777"))
    await alice.slash("escalator-leaderboard")
    theirs = await bob.slash("escalator-stats", player=alice.actor)
    assert len(theirs.rows) == 1 and "1 game" in theirs.text


@pytest.mark.parametrize(("label", "deal"), [("Best score", 12), ("Longest run", NORMAL)])
async def test_a_record_opens_the_game_that_set_it(world, alice, label, deal):
    # The first has a run of six and no more. The second scores more, from shorter runs.
    await alice.give_up(await alice.play(await alice.slash(deal=str(NORMAL)), SHORT_RUN_LAST))
    board, position = await alice.slash(deal="12"), start(12)
    line, run = "", 0
    while not position.over:
        move = min(position.moves()) if run < 5 else DRAW
        run = 0 if move == DRAW else run + 1
        position, line = position.after(move), line + str(move)
    await world.skip_ahead(alice, board, line)
    review = await alice.press(await alice.slash("escalator-stats"), label)
    assert f"Deal #{deal}" in review.text


def test_every_kind_of_game_that_counts_for_stats_is_listed():
    assert set(LISTED_UNDER) == {kind for kind in KINDS.values() if STATS in kind.counts_for}


async def test_the_same_game_can_be_picked_twice(world, alice):
    await alice.give_up(await alice.play(await alice.slash(deal="650"), "777"))
    games = await alice.press(await alice.slash("escalator-stats"), "Games")
    ids = {games.rows[1][0]["custom_id"]}
    for _ in range(2):
        assert "Review" in (await alice.choose_game(games, 0)).text
        ids.add(alice.latest(games).rows[1][0]["custom_id"])
    assert len(ids) == 3 and alice.latest(games).text == games.text


async def test_an_undone_loss_is_listed_as_it_was_beside_the_win_that_followed(services):
    board = await services.deal(ALICE, deal=str(NORMAL))
    lost = await give_up(services, ALICE, await play(services, ALICE, board, best_line(NORMAL)[:9]))
    back = await services.play.undo(ALICE, lost.game, lost.revision, 9)
    await play(services, ALICE, back, best_line(NORMAL)[9:])
    win, loss = (1700, "won", True), (lost.sight.score, None, False)
    listed = {GameFilter.ALL: [win, loss], GameFilter.WON: [win], GameFilter.LOST: [loss]}
    for wanted, expected in listed.items():
        games = (await services.game_list.page(ALICE, wanted)).games
        assert [(each.score, each.outcome, each.assisted) for each in games] == expected
