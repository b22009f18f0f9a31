import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.config.model import Config
from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, grade
from bot.engine.rules import Mode
from bot.engine.telling import is_telling
from bot.errors import Refused
from bot.features.coach.model import ReviewLine
from bot.features.daily import store as daily_store
from bot.features.daily.model import Daily, NotStarted, StillOpen, SuggestedDay, TryUsed
from bot.features.standings.model import Tab
from bot.game import days
from bot.game.model import Outcome
from bot.game.refusals import NotYours, Sealed, Stale
from bot.game.store import players as player_store
from bot.platform.clock import unix_seconds
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, finished, losing_line, start
from tests.support.players import (
    ALICE,
    BOB,
    OTHER_SERVER,
    give_up,
    play,
    play_daily,
    player,
)
from tests.support.released import contents
from tests.support.seeding import add_result
from tests.support.services import NamedServices

CLOSING = datetime(2026, 3, 5, 12, tzinfo=UTC)
JUST_BEFORE = datetime(2026, 3, 5, 11, 59, 59, tzinfo=UTC)


async def test_the_week_has_three_easy_days_three_normal_and_one_hard(services, seeded_shuffles):
    week = [await services.daily_deals.of(day) for day in range(TODAY - 2, TODAY + 5)]
    assert [d.difficulty for d in week] == ["easy"] * 3 + ["normal", "normal", "hard", "normal"]
    assert [index for index, d in enumerate(week) if d.mode == "pyramid-golf"] == [1]
    assert all(grade(Deal.numbered(d.deal), False, d.mode) is d.difficulty for d in week)
    assert all(is_telling(Deal.numbered(d.deal), d.mode) for d in week)
    assert max(d.deal for d in week) > 2**45


async def test_one_try_across_servers_and_dms(services):
    started = await play(services, ALICE, await services.daily(ALICE), "7")
    for server in (OTHER_SERVER, None):
        assert await services.daily(replace(ALICE, server=server)) == started
    ended = await give_up(services, ALICE, started)
    assert await services.daily(replace(ALICE, server=None)) == ended
    away = await services.leaderboards.leaderboard(replace(BOB, server=OTHER_SERVER), Tab.TODAY)
    assert [row.name for row in away.rows] == ["p1"]


async def test_a_try_counts_for_the_date_it_began(services, db, clock):
    board = await services.daily(ALICE)
    daily = await daily_store.load(db, TODAY)
    clock.advance(hours=9, minutes=29)
    assert (await services.archive.open(ALICE, "yesterday")).board == board
    await play(services, ALICE, board, best_line(daily.deal))
    assert (await services.leaderboards.leaderboard(ALICE, Tab.YESTERDAY)).own.score == daily.best
    assert (await services.leaderboards.leaderboard(ALICE, Tab.TODAY)).own is None


async def test_a_try_begun_as_the_date_changes_is_one_try(db, worker):
    readings = iter(())
    midnight = datetime(2026, 3, 5, tzinfo=UTC)
    services = NamedServices(db, worker, lambda: next(readings, midnight), Config())
    readings = iter([datetime(2026, 3, 4, 23, 59, 59, tzinfo=UTC)])
    board = await services.daily(ALICE)
    assert (board.day, await daily_store.days_played(db, ALICE.id)) == (TODAY, {TODAY})


@pytest.mark.parametrize("noticed_by", ["the sweep", "a press"])
async def test_an_unfinished_try_is_recorded_as_it_stands(services, db, clock, noticed_by):
    board = await services.daily(ALICE)
    board = await play(
        services, ALICE, board, best_line((await daily_store.load(db, TODAY)).deal)[:26]
    )
    clock.now = JUST_BEFORE
    await services.tries.close_overdue()
    assert (await daily_store.find_try(db, TODAY, ALICE.id)).score is None
    clock.now = CLOSING
    if noticed_by == "the sweep":
        await services.tries.close_overdue()
    else:
        with pytest.raises(Stale) as stale:
            await play(services, ALICE, board, str(board.sight.moves[0]))
        assert stale.value.board.outcome is Outcome.CLOSED
    assert (await daily_store.find_try(db, TODAY, ALICE.id)).score == board.sight.score > 0


async def test_a_ranked_try_has_no_help_of_any_kind(services):
    board = await play(services, ALICE, await services.daily(ALICE), "7")
    at = (ALICE, board.game, board.revision)
    assert (board.deal, board.best, board.private) == (None, None, True)
    for attempt in (
        services.coach.hint(*at),
        services.play.undo(*at, 0),
        services.coach.review(*at),
        services.coach.play_from(*at, True, 5),
        services.dealer.replay(ALICE, board.game),
        services.dealer.replay(BOB, board.game),
        services.challenges.issue(*at),
        services.sharing.claim(ALICE, board.game, 1),
    ):
        with pytest.raises(Refused):
            await attempt
    assert (await services.deal(ALICE)).day is None
    assert await services.daily(ALICE) == board


@pytest.fixture
async def lost(services, db, clock):
    """Alice's lost try at a daily that is over in her zone, and about to close everywhere."""
    board = await play_daily(services, db, ALICE, "lose")
    clock.now = JUST_BEFORE
    return board


@pytest.fixture
async def deal(db, lost):
    return (await daily_store.load(db, TODAY)).deal


@pytest.fixture(params=["ranked try", "won replay"])
async def ended(request, services, lost, deal):
    if request.param == "ranked try":
        return lost
    await services.help.accept(ALICE, lost.game)
    return await play(
        services, ALICE, await services.dealer.replay(ALICE, lost.game), best_line(deal)
    )


async def test_every_board_made_from_an_open_daily_is_private_and_has_no_number(services, lost):
    chance = await services.second_chances.take(ALICE, lost.game)
    await services.help.accept(ALICE, lost.game)
    replay = await services.dealer.replay(ALICE, lost.game)
    from_here = await services.coach.play_from(ALICE, lost.game, lost.revision, ReviewLine.BEST, 9)
    for board in (chance, replay, from_here):
        assert (board.deal, board.private, board.sealed_until) == (None, True, CLOSING)
    assert await services.coach.hint(ALICE, replay.game, replay.revision)


async def test_a_new_game_is_never_the_open_daily(services, ended):
    await services.help.accept(ALICE, ended.game)
    await services.dealer.replay(ALICE, ended.game)
    assert (await services.deal(ALICE, private=False)).day is None
    assert (await services.practice.another(ALICE, ended.game, private=False)).day is None


async def test_the_review_of_an_open_daily_has_the_best_line_and_no_number(services, ended, deal):
    await services.help.accept(ALICE, ended.game)
    found = await services.coach.review(ALICE, ended.game, ended.revision)
    assert found.board.deal is None
    assert start(deal).replay(found.analysis.lines[ReviewLine.BEST]).won


async def test_an_open_daily_cannot_be_passed_on(services, ended):
    for attempt in (
        services.challenges.issue(ALICE, ended.game, ended.revision),
        services.dealer.replay(BOB, ended.game),
    ):
        with pytest.raises(Sealed):
            await attempt


async def test_an_onlooker_is_not_offered_an_open_dailys_game(services, ended):
    with pytest.raises(NotYours) as refusal:
        await services.coach.review(BOB, ended.game, ended.revision)
    assert refusal.value.game is None


async def test_the_archive_opens_a_daily_to_others_only_once_it_closes(services, clock, deal):
    with pytest.raises(StillOpen):
        await services.archive.open(BOB, "yesterday")
    assert await services.archive.suggest(BOB, "") == []
    clock.now = CLOSING
    assert (await services.archive.open(BOB, "yesterday")).board.deal == deal
    assert await services.archive.suggest(BOB, "") == [SuggestedDay(day=TODAY, unfinished=False)]


async def test_the_archive_shows_a_player_their_own_try_at_an_open_daily(services, lost):
    assert (await services.archive.open(ALICE, "yesterday")).board == lost


async def test_the_archive_refuses_tomorrow(services):
    with pytest.raises(NotStarted):
        await services.archive.open(BOB, "tomorrow")


async def test_an_export_holds_a_dailys_number_only_once_it_closes(services, clock, deal):
    assert str(deal) not in json.dumps(await services.exported(ALICE))
    clock.now = CLOSING
    assert str(deal) in json.dumps(await services.exported(ALICE))


async def test_a_won_replay_leaves_the_ranked_score_alone(db, lost, ended):
    assert (await daily_store.find_try(db, TODAY, ALICE.id)).score == lost.sight.score


async def test_the_review_has_the_number_once_the_date_closes(services, clock, lost, deal):
    clock.now = CLOSING
    await services.help.accept(ALICE, lost.game)
    found = await services.coach.review(ALICE, lost.game, lost.revision)
    assert found.board.deal == deal


async def test_deleting_removes_the_player_and_buys_no_second_try(services, db, clock):
    ended = await play_daily(services, db, ALICE)
    await services.sharing.claim(ALICE, ended.game, 1)
    await player_store.set_style(services.db, ALICE.id, "text")
    practice = await give_up(services, ALICE, await services.deal(ALICE))
    await services.challenges.issue(ALICE, practice.game, practice.revision)
    await play_daily(services, db, BOB)
    await services.erasure.erase(ALICE.id)
    stored = repr(await contents(db))
    assert str(ALICE.id) not in stored and "'p1'" not in stored and str(BOB.id) in stored
    for _ in range(2):
        with pytest.raises(TryUsed):
            await services.daily(ALICE)
        await services.erasure.erase(ALICE.id)
    clock.now = CLOSING
    await services.tries.close_overdue()
    assert not await db.read("SELECT * FROM spent_tries")
    assert (await services.daily(ALICE)).outcome is None


async def test_only_the_best_score_is_perfect(services, db):
    await daily_store.add(
        db,
        Daily(
            day=TODAY,
            deal=NORMAL,
            mode=Mode.FACE_UP,
            difficulty=Difficulty.NORMAL,
            best=NORMAL_BEST,
        ),
    )
    lines = [
        best_line(NORMAL),
        finished(NORMAL, best_line(NORMAL)[:14] + "7777"),
        losing_line(NORMAL),
    ]
    ends = [
        await play(services, player(n), await services.daily(player(n)), line)
        for n, line in enumerate(lines)
    ]
    assert [end.outcome for end in ends] == ["won", "won", "lost"]
    stored = await db.read("SELECT score, perfect FROM tries ORDER BY player")
    assert [tuple(row) for row in stored] == [
        (NORMAL_BEST, 1),
        (ends[1].sight.score, 0),
        (ends[2].sight.score, 0),
    ]
    totals = [(await services.stats(player(n))).totals[0] for n in range(3)]
    assert [(t.games, t.wins, t.perfect) for t in totals] == [(1, 1, 1), (1, 1, 0), (1, 0, 0)]


async def test_what_is_unplayed_for_a_player(services, db, clock, known_dailies):
    assert await services.tries.is_unplayed(ALICE)
    await play_daily(services, db, BOB)
    board = await services.daily(ALICE)
    assert await services.tries.is_unplayed(ALICE) and not await services.tries.is_unplayed(BOB)
    for clock.now, unfinished in ((JUST_BEFORE, [board.game]), (CLOSING, [])):
        assert [tried.game for tried in await services.tries.unfinished(ALICE)] == unfinished


@pytest.mark.parametrize(
    ("hour", "open_days"), [(9, [-1, 0]), (10, [-1, 0, 1]), (11, [-1, 0, 1]), (12, [0, 1])]
)
def test_the_days_that_it_is_somewhere(hour, open_days):
    now = datetime(2026, 3, 4, hour, tzinfo=UTC)
    assert [day - TODAY for day in days.open_days(now)] == open_days


async def test_a_new_daily_points_to_yesterdays_unfinished_try_alone(services, db, clock):
    unfinished = await services.daily(ALICE)
    await play_daily(services, db, BOB)
    clock.advance(hours=10)
    assert (await services.tries.play(ALICE)).unfinished.game == unfinished.game
    assert (await services.tries.play(BOB)).unfinished is None


async def test_the_next_daily_begins_at_the_servers_midnight(services):
    await services.configure(ALICE.server, zone="Los Angeles")
    await give_up(services, ALICE, await services.daily(ALICE))
    outlook = await services.tries.outlook(ALICE, TODAY)
    assert outlook.next_begins == datetime(2026, 3, 5, 8, tzinfo=UTC)


async def test_a_date_is_dealt_six_hours_before_it_starts_anywhere(services, db, clock):
    clock.now = datetime(2026, 3, 5, 3, 59, tzinfo=UTC)
    await services.daily_deals.deal_ahead()
    assert sorted(await daily_store.days_dealt(db, 999)) == [TODAY, TODAY + 1]
    clock.advance(minutes=1)
    await services.daily_deals.deal_ahead()
    assert sorted(await daily_store.days_dealt(db, 999)) == [TODAY, TODAY + 1, TODAY + 2]


async def test_a_daily_is_played_in_its_own_mode_without_wrap(services, clock):
    clock.advance(days=6)  # a Tuesday
    board = await services.daily(ALICE)
    assert (board.sight.mode, board.sight.wrap, board.difficulty) == (
        Mode.FACE_DOWN,
        False,
        "easy",
    )


async def test_an_old_trys_start_is_taken_from_its_own_game(services, db, clock, known_dailies):
    began = {}
    for day in (TODAY, TODAY + 1):
        for who in (ALICE, BOB):
            clock.advance(minutes=1)
            await services.daily(who)
            began[who.id, day] = unix_seconds(clock)
        clock.advance(days=1)
    assert {key: await daily_store.dealt_at(db, *key) for key in began} == began


async def test_closing_old_dates_leaves_a_deleted_players_open_try_used(services, known_dailies):
    await services.daily(ALICE)
    await services.erasure.erase(ALICE.id)
    await services.tries.close_overdue()
    with pytest.raises(TryUsed):
        await services.daily(ALICE)


async def test_a_result_is_set_beside_its_own_dates_best_score(services, db, known_dailies):
    await add_result(db, ALICE, TODAY, 10)
    assert [each.share for each in (await services.dailies(ALICE)).played] == [10 / NORMAL_BEST]


async def test_the_latest_unfinished_try_comes_first(services, clock, known_dailies):
    for _ in range(2):
        await services.daily(ALICE)
        clock.advance(hours=10)
    assert [each.day for each in await services.tries.unfinished(ALICE)] == [TODAY + 1, TODAY]
