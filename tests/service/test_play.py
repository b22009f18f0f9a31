import asyncio
import os
import random
import signal
from itertools import product

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, best_score, grade
from bot.engine.rules import DRAW, Mode
from bot.errors import Refused
from bot.service.catalogue import SHELVES, Catalogue
from bot.service.services import Services
from bot.service.values import NotYours, Stale, Style
from bot.store import games
from bot.store.connect import open_database
from bot.store.games import Outcome
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, losing_line
from tests.support.players import ALICE, BOB, give_up, play, player


@pytest.fixture
async def board(services):
    return await services.dealer.practice(ALICE, deal=str(NORMAL))


@pytest.fixture
async def second(location, worker, clock, db):
    """The services of another process, on the same database."""
    async with open_database(location) as other:
        yield Services(other, worker, clock, [(Difficulty.EASY, Mode.FACE_UP)] * 7)


@pytest.mark.parametrize("shelf", SHELVES, ids=lambda shelf: shelf.filename)
def test_the_catalogue_is_what_it_says(shelf):
    entries = shelf.read()
    assert len(set(entries[::2])) == 3000
    for index in random.Random(1).sample(range(0, len(entries), 2), 20):
        assert grade(Deal.numbered(entries[index]), shelf.wrap, shelf.mode) is shelf.difficulty
        assert best_score(entries[index], shelf.wrap) == entries[index + 1]


def test_every_choice_of_rules_gets_a_deal_of_its_band():
    catalogue = Catalogue()
    for mode, difficulty, wrap in product(Mode, Difficulty, (False, True)):
        numbers = {catalogue.choose(mode, difficulty, wrap)[0] for _ in range(10)}
        assert len(numbers) > 1
        if difficulty is not Difficulty.SHUFFLE:
            assert {grade(Deal.numbered(n), wrap, mode) for n in numbers} == {difficulty}


async def test_a_win_is_recorded_with_the_deals_best(services, db, board):
    end = await play(services, ALICE, board, best_line(NORMAL))
    assert (end.outcome, end.sight.score, end.best) == (Outcome.WON, NORMAL_BEST, NORMAL_BEST)
    (record,) = await games.records(db, ALICE.id)
    assert record[:6] == (Mode.FACE_UP, False, 1, 1, 1, NORMAL_BEST)
    with pytest.raises(Refused, match="nothing to undo"):
        await services.play.undo(ALICE, end.game, end.revision, 0)


async def test_a_move_raced_within_and_across_processes_is_made_once(services, second, db, board):
    for revision in range(8):
        racers = [services, second, services, second][revision % 2 :]
        moves = [s.play.move(ALICE, board.game, revision, DRAW) for s in racers]
        results = await asyncio.gather(*moves, return_exceptions=True)
        stale = [result.board for result in results if isinstance(result, Stale)]
        assert [shown.revision for shown in stale] == [revision + 1] * (len(racers) - 1)
    assert (await games.load(db, board.game)).moves == "7" * 8


async def test_a_remembered_game_is_never_served_stale(services, second, board):
    ours = await play(services, ALICE, board, "7")
    theirs = await play(second, ALICE, ours, "77")
    with pytest.raises(Stale) as stale:
        await play(services, ALICE, ours, "7")
    assert stale.value.board == theirs
    ours = await play(services, ALICE, theirs, "7")
    await second.personal.set_style(ALICE.id, Style.TEXT)
    ours = await play(services, ALICE, ours, "7")
    assert ours.style is Style.TEXT
    await second.personal.delete(ALICE.id)
    with pytest.raises(Refused, match="gone"):
        await play(services, ALICE, ours, "7")


async def test_a_daily_raced_across_processes_has_one_deal_and_one_try(services, second, db):
    boards = await asyncio.gather(*(s.daily.today(ALICE) for s in (services, second) * 3))
    assert len(set(boards)) == 1
    assert (await second.daily.today(BOB)).sight == boards[0].sight
    assert [len(await db.read(f"SELECT * FROM {t}")) for t in ("dailies", "games")] == [1, 2]


async def test_many_players_at_once_each_keep_their_own_moves(services, db):
    async def one(number):
        board = await services.dealer.practice(player(number))
        await play(services, player(number), board, "7" * (1 + number % 5))
        return len((await games.load(db, board.game)).moves)

    assert await asyncio.gather(*map(one, range(70))) == [1 + n % 5 for n in range(70)]


async def test_only_its_player_can_move(services, board):
    board = await play(services, ALICE, board, "7")
    with pytest.raises(NotYours):
        await play(services, BOB, board, "7")


async def test_an_undone_loss_counts_once_and_stays_assisted(services, db, board):
    end = await play(services, ALICE, board, losing_line(NORMAL))
    again = await services.play.undo(ALICE, end.game, end.revision, 0)
    assert (again.sight, again.assisted, again.revision) == (board.sight, True, end.revision + 1)
    await play(services, ALICE, again, best_line(NORMAL))
    assert [record[1:4] for record in await games.records(db, ALICE.id)] == [(True, 1, 1)]


async def test_only_games_never_played_are_cleared(services, db, clock, board):
    played = await play(services, ALICE, await services.dealer.practice(ALICE, wrap=True), "7")
    ended = await give_up(services, BOB, await services.dealer.practice(BOB))
    daily = await services.daily.today(BOB)
    kept = []
    for days in (6.9, 0.2):
        clock.advance(days=days)
        await services.upkeep.clear_unplayed()
        kept.append([bool(await games.load(db, b.game)) for b in (board, played, ended, daily)])
    assert kept == [[True] * 4, [False, True, True, True]]


async def test_pressing_new_game_twice_deals_once(services, board):
    await give_up(services, ALICE, board)
    first, again = [await services.dealer.another(ALICE, board.game, False) for _ in range(2)]
    assert first == again
    await give_up(services, ALICE, first)
    assert (await services.dealer.another(ALICE, board.game, False)).game != first.game


async def test_a_challenge_takes_one_score_from_each_player(services, board):
    end = await give_up(services, ALICE, board)
    challenge = (await services.challenges.issue(ALICE, end.game, end.revision)).challenge.id
    won = await services.challenges.accept(BOB, challenge, (5, 6))
    won = await play(services, BOB, won, best_line(NORMAL))
    assert await services.challenges.accept(BOB, challenge, (5, 6)) == won
    scores = await services.challenges.scoreboard(challenge)
    assert scores.entries == [(1, "p2", NORMAL_BEST, False), (2, "p1", 0, False)]
    assert scores.challenge[-2:] == (5, 6)


async def test_a_worker_that_died_is_replaced(worker):
    os.kill(await worker.urgent(os.getpid), signal.SIGKILL)
    assert await worker.urgent(best_score, NORMAL, False) == NORMAL_BEST


async def test_an_error_in_the_worker_reaches_the_caller(worker):
    with pytest.raises(ValueError, match="In the worker"):
        await worker.urgent(int, "x")
    assert await worker.urgent(int, "7") == 7


async def test_a_flood_of_solving_delays_neither_another_player_nor_a_move(worker):
    order = []

    async def note(name, job):
        await job
        order.append(name)

    flood = [note("flood", worker.queued(1, best_score, n, False)) for n in range(1, 11)]
    other = note("other", worker.queued(2, best_score, 1, False))
    await asyncio.gather(*flood, other, note("move", worker.urgent(best_score, 1, False)))
    assert order[:3] == ["flood", "move", "other"]
