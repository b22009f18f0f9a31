import asyncio
import random

import pytest

from bot.config.model import Config
from bot.engine.rules import DRAW
from bot.game.model import Outcome
from bot.game.refusals import Stale
from bot.game.store import players as player_store
from bot.platform.database.connect import open_database
from tests.support.lines import NORMAL, start
from tests.support.players import ALICE, BOB, give_up, play
from tests.support.services import NamedServices


@pytest.fixture
async def board(services):
    await player_store.set_auto_draw(services.db, ALICE.id, on=True)
    return await services.deal(ALICE, deal=str(NORMAL))


async def undo(services, board):
    return await services.play.undo(ALICE, board.game, board.revision, board.moves_after_undo)


@pytest.mark.parametrize("seed", range(4))
async def test_it_makes_every_forced_draw_and_no_other_move(services, board, seed):
    chance, position, line, taps = random.Random(seed), start(NORMAL), "", 0
    drawn = []
    while True:
        forced = False
        while position.moves() == [DRAW]:
            position, line, forced = position.after(DRAW), line + "7", True
            drawn.append(position.top)
        assert (await services.games.load(board.game)).moves == line
        assert (board.revision, board.sight.score) == (taps, position.score)
        assert list(board.auto_drawn) == (drawn if forced else [])
        assert bool(board.outcome) == position.over
        if position.over:
            break
        move = chance.choice(position.moves())
        position, line, taps = position.after(move), line + str(move), taps + 1
        drawn = [position.top] if move == DRAW else []
        board = await play(services, ALICE, board, str(move))
    assert taps < len(line) - 5


async def test_undo_takes_back_whole_taps_to_the_first_choice(services, board):
    boards = [board]
    while not boards[-1].outcome:
        boards.append(await play(services, ALICE, boards[-1], str(boards[-1].sight.moves[-1])))
    assert board.moves_made == 1 and boards[-1].outcome is Outcome.LOST
    board = boards.pop()
    while boards:
        board, before = await undo(services, board), boards.pop()
        assert (board.sight, board.auto_drawn) == (before.sight, before.auto_drawn)
    assert board.moves_after_undo is None


async def test_an_undo_button_from_before_it_was_on_still_goes_back(services):
    board = await play(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)), "717")
    await player_store.set_auto_draw(services.db, ALICE.id, on=True)
    assert (await undo(services, board)).moves_made == 1


async def test_undoing_a_surrender_takes_back_no_choice(services):
    board = await play(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)), "71")
    end = await give_up(services, ALICE, board)
    await player_store.set_auto_draw(services.db, ALICE.id, on=True)
    assert (await undo(services, end)).moves_made == 3


async def test_a_change_in_another_process_holds_from_the_next_tap(
    services, location, worker, clock
):
    board = await play(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)), "7")
    async with open_database(location) as db:
        other = NamedServices(db, worker, clock, Config())
        await player_store.set_auto_draw(other.db, ALICE.id, on=True)
        drawn = await play(services, ALICE, board, "1")
        assert (drawn.moves_made, drawn.revision, drawn.auto_draw) == (3, 2, True)
        board = await undo(services, drawn)
        await player_store.set_auto_draw(other.db, ALICE.id, on=False)
    assert (await play(services, ALICE, board, "1")).moves_made == 2


async def test_a_doubled_tap_draws_on_once(services, board):
    taps = [services.play.move(ALICE, board.game, 0, 1) for _ in range(2)]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    first, second = (second, first) if isinstance(first, Stale) else (first, second)
    assert second.board == first and first.moves_made == 3


async def test_it_is_one_players_setting_and_reaches_every_game(services, board):
    waiting = await services.deal(BOB, deal=str(NORMAL))
    assert (waiting.moves_made, waiting.auto_draw) == (0, False)
    await player_store.set_auto_draw(services.db, BOB.id, on=True)
    assert (await services.play.resume(BOB, waiting.game)).sight == board.sight
    daily = await services.daily(BOB)
    assert daily.sight.moves != (DRAW,) and not daily.assisted


async def test_it_is_exported_deleted_and_kept_by_a_new_style(services, board):
    await player_store.set_style(services.db, ALICE.id, "text")
    assert (await services.exported(ALICE))["players"] == [
        {"style": "text", "auto_draw": 1, "language": None}
    ]
    await player_store.set_auto_draw(services.db, ALICE.id, on=False)
    preferences = await player_store.preferences(services.db, ALICE.id)
    assert (preferences.style, preferences.auto_draw) == ("text", False)
    await services.erasure.erase(ALICE.id)
    assert (await player_store.preferences(services.db, ALICE.id)).auto_draw


async def test_the_opening_draws_do_not_save_a_game_from_expiry(services, db, clock, board):
    clock.advance(days=8)
    await services.dealer.clear_unplayed()
    assert not await db.read("SELECT 1 FROM games")


async def test_an_undo_button_from_before_it_was_on_keeps_the_earlier_choices(services):
    board = await services.deal(ALICE, deal=str(NORMAL))
    board = await play(services, ALICE, board, "7175261037")  # the last draw is forced
    await player_store.set_auto_draw(services.db, ALICE.id, on=True)
    assert (await undo(services, board)).moves_made == 8
