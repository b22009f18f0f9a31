import asyncio
from collections import defaultdict
from dataclasses import replace

import pytest

from bot.config.model import Config
from bot.features.daily.model import AlreadyShared
from bot.features.puzzle import store
from bot.features.puzzle.model import (
    Attempt,
    AttemptKey,
    AttemptState,
    Idea,
    NoMistakes,
    NotSolved,
    RatedResult,
    Rating,
)
from bot.features.puzzle.service import catalogue, rating
from bot.features.puzzle.service.puzzles import _weakest_idea, choose
from bot.features.standings.model import Tab
from bot.game.refusals import HiddenHere
from tests.support.lines import NORMAL, UNWINNABLE, best_line, finished, losing_line
from tests.support.players import ALICE, BOB, SERVER, give_up, play, play_daily, player
from tests.support.puzzling import attempt, taps
from tests.support.seeding import insert_many, set_rating
from tests.support.services import NamedServices


async def test_a_solve_raises_the_rating_and_a_miss_lowers_it(services):
    won = await attempt(services, await services.puzzles.rated(ALICE))
    lost = await attempt(services, await services.puzzles.rated(BOB), miss=True)
    assert lost.rating.points < 1500 < won.rating.points == 1500 + won.attempt.change
    assert not won.rating.settled


async def test_the_last_move_counts_once_however_many_processes_get_it(services, db, worker, clock):
    shown = await services.puzzles.rated(ALICE)
    *first, last = taps(shown.attempt.start())
    for revision, move in enumerate(first):
        await services.attempts.move(ALICE.id, shown.attempt.key, revision, int(move))
    processes = [services, NamedServices(db, worker, clock, Config())] * 3
    tap = (ALICE.id, shown.attempt.key, len(first), int(last))
    ends = await asyncio.gather(*(each.attempts.move(*tap) for each in processes))
    level = rating.starting_level(catalogue.puzzle(shown.attempt.puzzle))
    assert {end.rating for end in ends} == {rating.after(Rating(), level, solved=True).player}


async def test_no_way_of_asking_dodges_the_open_puzzle(services):
    first, *others = await asyncio.gather(*(services.puzzles.rated(ALICE) for _ in range(4)))
    number = first.attempt.puzzle
    await attempt(services, await services.puzzles.numbered(ALICE, number % 100 + 1))
    others += [await services.puzzles.rated(ALICE), await services.puzzles.numbered(ALICE, number)]
    assert all(other.attempt == first.attempt for other in others) and first.attempt.pending
    first = replace(first, new_idea=None)
    assert await services.attempts.second_chance(ALICE.id, AttemptKey(puzzle=number), 0) == first
    assert (await services.attempts.answer(ALICE.id, AttemptKey(puzzle=number), 0, 1)) == first


async def test_a_hint_is_a_miss_even_if_it_is_then_solved(services):
    source = (await services.puzzles.rated(ALICE)).attempt.key
    hints = await asyncio.gather(*(services.attempts.hint(ALICE.id, source, 0) for _ in range(2)))
    shown = hints[0]
    assert shown.hint and shown.rating.points == 1500 + shown.attempt.change < 1500
    end = await attempt(services, shown)
    assert (end.rating, end.attempt.solved) == (shown.rating, False)
    assert (await services.puzzles.rated(ALICE)).attempt.key != source


async def test_a_second_chance_and_a_number_are_unrated(services, db):
    missed = await attempt(services, await services.puzzles.rated(ALICE), miss=True)
    again = await services.attempts.second_chance(
        ALICE.id, missed.attempt.key, missed.attempt.revision
    )
    assert (await attempt(services, again)).rating is None
    assert await store.rating(db, ALICE.id) == missed.rating
    assert (await attempt(services, await services.puzzles.numbered(BOB, 7))).rating is None
    assert await services.puzzles.record(BOB.id) is None


async def test_only_settled_players_move_a_puzzle(services, db):
    number = (await attempt(services, await services.puzzles.rated(ALICE), True)).attempt.puzzle
    assert await store.levels(db, [number]) == {}
    await set_rating(db, BOB, 1600)
    number = (await attempt(services, await services.puzzles.rated(BOB), True)).attempt.puzzle
    (level,) = (await store.levels(db, [number])).values()
    assert level.points > rating.starting_level(catalogue.puzzle(number)).points


async def test_newcomers_start_easy_and_strong_players_go_deep(db):
    await set_rating(db, BOB, 2150)
    for _ in range(20):
        assert catalogue.puzzle(await choose(db, ALICE.id)).depth <= 1
        assert catalogue.puzzle(await choose(db, BOB.id)).depth >= 6


async def test_a_learnt_level_decides_who_gets_a_puzzle(db):
    easy = [n for n in catalogue.numbers() if catalogue.puzzle(n).depth == 0]
    await insert_many(
        db, store.LEVELS, [{"puzzle": n, "rating": 2500, "deviation": 50.0} for n in easy]
    )
    assert all([catalogue.puzzle(await choose(db, ALICE.id)).depth for _ in range(10)])


async def test_the_last_unseen_puzzle_is_found_and_after_it_none_is_rated(services, db):
    seen = [
        Attempt(player=ALICE.id, puzzle=n, game=0, deal=1, wrap=False, lead_in="")
        for n in catalogue.numbers()
        if n != 4321
    ]
    await insert_many(db, store.ATTEMPTS, map(store.to_row, seen))
    last = await attempt(services, await services.puzzles.rated(ALICE))
    assert last.attempt.puzzle == 4321 and last.attempt.solved
    assert not (await services.puzzles.rated(ALICE)).attempt.rated


async def test_a_puzzles_deal_is_no_longer_a_first_sight(services):
    shown = await services.puzzles.numbered(ALICE, 5)
    assert (await services.deal(ALICE, deal=str(shown.attempt.deal))).assisted


async def test_the_weakest_idea_is_the_one_most_often_missed(services, db):
    def only(idea):
        return (n for n in catalogue.numbers() if catalogue.puzzle(n).ideas == idea)

    results = {Idea.PASS: "0001111111", Idea.TWINS: "00111", Idea.RUN: "00"}
    for idea, outcomes in results.items():
        for number, solved in zip(only(idea), outcomes, strict=False):
            row = Attempt(
                player=ALICE.id,
                puzzle=number,
                game=0,
                deal=1,
                wrap=False,
                lead_in="",
                rated=True,
                solved=solved == "1",
            )
            await store.add(db, replace(row, rating=1500, change=0, rated_at=number))
    record = await services.puzzles.record(ALICE.id)
    assert (record.weakest, record.attempts, record.solved) == (Idea.TWINS, 17, 10)


async def test_the_table_lists_settled_players_who_are_not_hidden(services, db):
    rivals = [player(n) for n in range(3, 16)]
    for who in (ALICE, BOB, *rivals):
        await services.puzzles.rated(who)
        await set_rating(db, who, 1400 if who in (ALICE, rivals[0]) else 1700)
    await set_rating(db, BOB, 2000, deviation=111.0)
    await services.configure(SERVER, hide=rivals[1])
    board = await services.leaderboards.leaderboard(ALICE, Tab.PUZZLES, None)
    assert (board.players, board.page, board.own.rank) == (13, 1, 12)
    assert [row.rank for row in board.rows] == [1, 12, 12]
    alone = await services.leaderboards.leaderboard(replace(ALICE, server=None), Tab.PUZZLES)
    assert (alone.rows, alone.players, alone.own.rank) == (None, 14, 13)


async def test_export_and_deletion_cover_it_all(services):
    end = await attempt(services, await services.puzzles.rated(ALICE))
    await services.puzzles.claim_share(ALICE, end.attempt.puzzle, 5)
    tables = ("puzzle_attempts", "puzzle_ratings", "puzzle_shares")
    exported = await services.exported(ALICE)
    assert all(exported[table] for table in tables)
    assert exported["puzzle_ratings"][0]["rating"] == end.rating.points
    await services.erasure.erase(ALICE.id)
    exported = await services.exported(ALICE)
    assert not any(exported[table] for table in tables)


async def lose(services, deal=NORMAL, **options):
    board = await services.deal(ALICE, deal=str(deal), **options)
    return await play(services, ALICE, board, losing_line(deal))


async def test_a_mistake_is_the_position_before_the_losing_move(services):
    await lose(services)
    await lose(services)
    shown = await services.answered(services.mistakes.next, ALICE.id)
    assert (shown.attempt.lead_in, shown.attempt.rated) == ("77", False)
    assert await services.answered(services.mistakes.next, ALICE.id) == shown
    await attempt(services, shown, miss=True)
    again = await services.answered(services.mistakes.next, ALICE.id)
    assert (again.attempt.key, again.attempt.state) == (shown.attempt.key, AttemptState.OPEN)
    assert (await attempt(services, again)).rating is None
    with pytest.raises(NoMistakes):
        await services.answered(services.mistakes.next, ALICE.id)


async def test_what_is_no_mistake_is_not_served(services, db, clock, known_dailies):
    await lose(services, mode="pyramid-golf")
    await lose(services, UNWINNABLE)
    board = await services.deal(ALICE, deal=str(NORMAL))
    await give_up(services, ALICE, await play(services, ALICE, board, best_line(NORMAL)[:5]))
    await play(services, BOB, await services.deal(BOB, deal="370"), finished(370, "7" * 23))
    with pytest.raises(NoMistakes):
        await services.mistakes.next(ALICE.id)
    daily = await play_daily(services, db, ALICE, "lose")
    assert (await services.answered(services.mistakes.next, ALICE.id)).attempt.game == daily.game


async def test_a_mistake_is_help_on_an_open_game_of_its_deal(services):
    first = await services.deal(ALICE, deal=str(NORMAL))
    await lose(services)
    assert not (await services.play.resume(ALICE, first.game)).assisted
    await services.answered(services.mistakes.next, ALICE.id)
    assert (await services.play.resume(ALICE, first.game)).assisted


async def test_only_a_solved_puzzle_is_shared_and_not_by_a_hidden_player(services):
    await attempt(services, await services.puzzles.numbered(ALICE, 1), miss=True)
    with pytest.raises(NotSolved):
        await services.puzzles.claim_share(ALICE, 1, 5)
    await attempt(services, await services.puzzles.numbered(ALICE, 1))
    await services.configure(SERVER, hide=ALICE)
    with pytest.raises(HiddenHere):
        await services.puzzles.claim_share(ALICE, 1, 5)


async def test_a_puzzle_from_a_deal_that_was_already_played_is_not_rated(services, db):
    seen = [
        Attempt(player=ALICE.id, puzzle=n, game=0, deal=1, wrap=False, lead_in="")
        for n in catalogue.numbers()
        if n != 4321
    ]
    await insert_many(db, store.ATTEMPTS, map(store.to_row, seen))
    await services.deal(ALICE, deal=str(catalogue.puzzle(4321).deal))
    chosen = (await services.puzzles.rated(ALICE)).attempt
    assert (chosen.puzzle, chosen.rated) == (4321, False)


async def test_opening_a_puzzle_is_help_on_an_open_game_of_its_deal(services):
    board = await services.deal(ALICE, deal=str(catalogue.puzzle(5).deal))
    await services.puzzles.numbered(ALICE, 5)
    assert (await services.play.resume(ALICE, board.game)).assisted


async def test_the_record_has_each_rating_in_order(services):
    ratings = []
    for miss in (True, False, False):
        ratings.append((await attempt(services, await services.puzzles.rated(ALICE), miss)).rating)
    record = await services.puzzles.record(ALICE.id)
    assert record.rating == ratings[-1]
    assert record.history == [1500, *(each.points for each in ratings)]


async def test_a_puzzle_is_shared_once_on_each_server_unless_released(services):
    await attempt(services, await services.puzzles.numbered(ALICE, 1))
    await services.puzzles.claim_share(ALICE, 1, 5)
    await services.puzzles.claim_share(replace(ALICE, server=None), 1, 6)
    with pytest.raises(AlreadyShared):
        await services.puzzles.claim_share(ALICE, 1, 6)
    await store.release_share(services.db, ALICE.id, 1, ALICE.server)
    assert (await services.puzzles.claim_share(ALICE, 1, 6)).puzzle == 1


async def test_a_settled_players_rating_of_a_puzzle_builds_on_the_last(services, db):
    await set_rating(db, ALICE, 1600)
    board = await services.puzzles.rated(ALICE)
    learnt = Rating(points=2400, deviation=50.0)
    await store.save_level(db, board.attempt.puzzle, learnt)
    end = await attempt(services, board)
    expected = rating.after(Rating(points=1600, deviation=70.0), learnt, solved=True)
    assert end.rating == expected.player
    assert await store.levels(db, [end.attempt.puzzle]) == {end.attempt.puzzle: expected.puzzle}


def test_a_puzzle_starts_at_the_level_that_the_manual_gives():
    puzzle = replace(catalogue.puzzle(1), depth=3, luck=0.2)
    assert rating.starting_level(puzzle) == Rating(points=1150 + 330 - 90, deviation=90)


def test_a_sure_player_is_given_puzzles_that_they_should_solve_two_times_in_three():
    sure = Rating(points=1600, deviation=80)
    level = Rating(points=rating.level_for(sure), deviation=90)
    gain, loss = (rating.after(sure, level, solved=s).player.points - 1600 for s in (True, False))
    assert -loss / gain == pytest.approx(2, abs=0.2)


def test_a_puzzle_that_is_solved_is_rated_lower_and_more_surely():
    before = Rating(points=1900, deviation=90.0)
    puzzle = rating.after(Rating(points=1900, deviation=60.0), before, solved=True).puzzle
    assert 1800 < puzzle.points < 1900 and puzzle.deviation < 90


def test_the_weakest_idea_is_the_one_missed_in_the_largest_share_of_its_puzzles():
    with_one_idea = defaultdict(list)
    for number in range(1, 2000):
        if len(ideas := list(catalogue.puzzle(number).ideas)) == 1:
            with_one_idea[ideas[0]].append(number)
    common = sorted(with_one_idea, key=lambda idea: len(with_one_idea[idea]))[-2:]
    for weakest, other in (common, reversed(common)):
        results = [(n, place < 2) for place, n in enumerate(with_one_idea[weakest][:5])]
        results += [(n, place < 6) for place, n in enumerate(with_one_idea[other][:10])]
        rated = [
            RatedResult(puzzle=n, solved=solved, rating=0, change=0, rated_at=n)
            for n, solved in results
        ]
        assert _weakest_idea(rated) is weakest


async def test_the_attempt_that_settles_a_rating_does_not_yet_move_its_puzzle(services, db):
    await store.save_rating(db, ALICE.id, Rating(points=1500, deviation=110.5))
    end = await attempt(services, await services.puzzles.rated(ALICE))
    assert end.rating.settled and await store.levels(db, [end.attempt.puzzle]) == {}
