import pytest

from bot.engine.rules import Mode
from bot.features.practice import DealOptions
from bot.features.stats.game_list import GameFilter
from bot.features.stats.model import Span
from tests.support.clock import TODAY
from tests.support.divisions import set_date
from tests.support.lines import (
    NORMAL,
    NORMAL_BEST,
    SHORT_RUN_LAST,
    best_line,
    finished,
    losing_line,
)
from tests.support.players import ALICE, BOB, SERVER, give_up, plain_deal, play, play_daily
from tests.support.puzzling import attempt
from tests.support.racing import start_race
from tests.support.seeding import add_result


async def finish(services, deal, line, who=ALICE, **options):
    board = await services.deal(who, deal=str(deal), **options)
    board = await play(services, who, board, line)
    return board if board.outcome else await give_up(services, who, board)


async def test_the_longest_run_is_the_longest_of_any_game_and_not_the_last(services):
    await finish(services, NORMAL, SHORT_RUN_LAST)
    await finish(services, 12, "7")
    assert (await services.stats(ALICE)).totals[0].longest_run == 6


async def test_games_wins_and_perfect_games_are_counted_apart(services):
    await finish(services, 370, best_line(370))
    await finish(services, NORMAL, finished(NORMAL, best_line(NORMAL)[:14] + "7777"))
    await finish(services, 12, "7")
    await services.deal(ALICE, deal="18")
    (totals,) = (await services.stats(ALICE)).totals
    assert (totals.games, totals.wins, totals.perfect) == (3, 2, 1)


async def test_the_best_score_is_the_highest_and_not_the_latest(services):
    best = await finish(services, NORMAL, best_line(NORMAL))
    await finish(services, 370, best_line(370)[:9])
    assert (await services.stats(ALICE)).totals[0].best_score == best.sight.score


async def test_only_the_player_is_led_to_the_game_of_their_record(services):
    record = await finish(services, NORMAL, SHORT_RUN_LAST)
    await finish(services, NORMAL, best_line(NORMAL))  # a second game of a deal is assisted
    own, seen = await services.stats(ALICE), await services.stats(ALICE, viewer=BOB)
    assert own.best_score_game == own.longest_run_game == record.game
    assert seen.best_score_game is seen.longest_run_game is None


async def test_modes_and_assisted_games_are_summed_apart(services):
    await finish(services, 12, "", mode=Mode.FACE_DOWN)
    await finish(services, 18, "")
    await finish(services, 18, "")
    totals = (await services.stats(ALICE)).totals
    assert [(each.mode, each.assisted) for each in totals] == [
        (Mode.FACE_UP, False),
        (Mode.FACE_DOWN, False),
        (Mode.FACE_UP, True),
    ]


async def test_a_shared_board_and_other_players_games_do_not_count(services):
    await give_up(services, BOB, await services.deal(BOB))
    await give_up(
        services, ALICE, await services.shared_boards.start(ALICE, 5, DealOptions(), private=None)
    )
    assert (await services.stats(ALICE)).totals == []


async def test_each_daily_is_set_beside_its_own_dates_best(services, db):
    for day, deal, score in ((TODAY - 1, 12, 300), (TODAY, NORMAL, 200)):
        await plain_deal(db, day, deal)
        await add_result(db, ALICE, day, score)
    shares = {each.day: each.share for each in (await services.dailies(ALICE)).played}
    assert shares == {TODAY - 1: 300 / 2100, TODAY: 200 / NORMAL_BEST}


async def test_dailies_count_wins_and_perfect_games_apart(services, db):
    for ago, score in enumerate([NORMAL_BEST, 1500, 300]):
        await plain_deal(db, TODAY - ago)
        await add_result(db, ALICE, TODAY - ago, score)
    played = (await services.dailies(ALICE)).played
    assert [(day.games, day.wins, day.perfect) for day in played] == [
        (1, 0, 0),
        (1, 1, 0),
        (1, 1, 1),
    ]


@pytest.mark.parametrize(("span", "count"), [(Span.MONTH, 1), (Span(90), 3), (Span.ALL_TIME, 4)])
async def test_a_span_of_dailies_ends_today_and_has_that_many_days(services, db, span, count):
    for ago in (29, 30, 89, 90):
        await plain_deal(db, TODAY - ago)
        await add_result(db, ALICE, TODAY - ago, 10)
    assert len((await services.dailies(ALICE, span)).played) == count


async def test_another_players_stats_have_their_streak_races_and_puzzles(services, db, clock):
    for day in (TODAY - 1, TODAY):
        await add_result(db, BOB, day, 10)
    await attempt(services, await services.puzzles.rated(BOB))
    await services.races.join(BOB, await start_race(services, BOB))
    assert (await services.stats(BOB, viewer=ALICE)).races.races == 0
    clock.advance(minutes=10)
    await services.race_results.end_overdue()
    stats = await services.stats(BOB, viewer=ALICE)
    assert (stats.streak.current, stats.races.races, stats.puzzles.solved) == (2, 1, 1)


async def test_a_record_leads_to_no_other_game_with_the_same_score(services):
    await finish(services, 12, "7")
    await finish(services, NORMAL, SHORT_RUN_LAST, who=BOB)
    record = await finish(services, NORMAL, SHORT_RUN_LAST)
    stats = await services.stats(ALICE)
    assert stats.best_score_game == stats.longest_run_game == record.game


async def test_a_record_leads_to_no_assisted_game_with_the_same_score(services):
    await finish(services, 12, "")
    assisted = await finish(services, 12, best_line(12)[:2])
    record = await finish(services, NORMAL, best_line(NORMAL)[:2])
    assert assisted.sight.score == record.sight.score > 0
    assert (await services.stats(ALICE)).best_score_game == record.game


async def test_an_ending_that_was_undone_keeps_its_longest_run(services):
    end = await finish(services, NORMAL, SHORT_RUN_LAST)
    await services.play.undo(ALICE, end.game, end.revision, 0)
    assert (await services.stats(ALICE)).totals[0].longest_run == 6


async def test_a_game_keeps_its_date_across_a_change_of_the_clocks(services, clock):
    await services.configure(SERVER, zone="New York")
    set_date(clock, TODAY, "America/New_York", minutes=-30)
    await give_up(services, ALICE, await services.deal(ALICE, deal="650"))
    clock.advance(days=10)
    results = await services.player_stats.practice(ALICE.id, ALICE, Span.MONTH)
    assert [each.day for each in results.played] == [TODAY - 1]


async def test_the_counts_are_those_of_the_rows_in_games(services, db, known_dailies):
    await play_daily(services, db, ALICE, "win")
    unwinnable = await services.deal(ALICE, deal="1")
    await play(services, ALICE, unwinnable, best_line(1))
    lost = await play(services, ALICE, await services.deal(ALICE, deal="370"), losing_line(370))
    await give_up(services, ALICE, await services.play.undo(ALICE, lost.game, lost.revision, 0))
    rows = (await services.game_list.page(ALICE, GameFilter.ALL)).games
    totals = (await services.stats(ALICE)).totals
    counts = [sum(getattr(each, name) for each in totals) for name in ("games", "wins", "perfect")]
    assert (
        counts
        == [len(rows), sum(r.outcome == "won" for r in rows), sum(r.perfect for r in rows)]
        == [4, 1, 2]
    )


async def test_a_record_that_was_equalled_leads_to_the_game_that_set_it(services):
    first, second = [await finish(services, deal, best_line(deal)[:2]) for deal in (12, NORMAL)]
    assert first.sight.score == second.sight.score
    assert (await services.stats(ALICE)).best_score_game == first.game


async def test_of_two_endings_that_were_undone_the_first_is_the_unassisted_one(services):
    end = await finish(services, NORMAL, best_line(NORMAL)[:2])
    board = await services.play.undo(ALICE, end.game, end.revision, 0)
    end = await give_up(services, ALICE, await play(services, ALICE, board, best_line(NORMAL)[:9]))
    await services.play.undo(ALICE, end.game, end.revision, 0)
    (unassisted,) = [each for each in (await services.stats(ALICE)).totals if not each.assisted]
    assert unassisted.best_score == 10 < end.sight.score
