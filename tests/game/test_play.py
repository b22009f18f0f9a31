import asyncio

import pytest

from bot.config.model import Config
from bot.engine.rules import DRAW
from bot.features.practice import DealOptions, UnfinishedGame
from bot.game.kinds import PRACTICE
from bot.game.model import Outcome, Style
from bot.game.progress import score_of_line
from bot.game.refusals import GameGone, NothingToUndo, NotYours, Stale
from bot.game.store import games as game_store
from bot.game.store import players as player_store
from bot.platform.database.connect import open_database
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, losing_line, start
from tests.support.players import ALICE, BOB, give_up, play, player
from tests.support.services import KINDS, NamedServices


@pytest.fixture
async def board(services):
    return await services.deal(ALICE, deal=str(NORMAL))


@pytest.fixture
async def second(location, worker, clock, db):
    """The services of another process, on the same database."""
    async with open_database(location) as other:
        yield NamedServices(other, worker, clock, Config(week=["easy"] * 7))


async def test_a_win_is_recorded_with_the_deals_best(services, db, board):
    end = await play(services, ALICE, board, best_line(NORMAL))
    assert (end.outcome, end.sight.score, end.best) == (Outcome.WON, NORMAL_BEST, NORMAL_BEST)
    (record,) = (await services.stats(ALICE)).totals
    assert (record.games, record.wins, record.perfect, record.best_score) == (1, 1, 1, NORMAL_BEST)
    with pytest.raises(NothingToUndo):
        await services.play.undo(ALICE, end.game, end.revision, 0)


async def test_a_move_raced_within_and_across_processes_is_made_once(services, second, db, board):
    for revision in range(8):
        racers = [services, second, services, second][revision % 2 :]
        moves = [s.play.move(ALICE, board.game, revision, DRAW) for s in racers]
        results = await asyncio.gather(*moves, return_exceptions=True)
        stale = [result.board for result in results if isinstance(result, Stale)]
        assert [shown.revision for shown in stale] == [revision + 1] * (len(racers) - 1)
    assert (await game_store.load(db, KINDS, board.game)).moves == "7" * 8


async def test_a_remembered_game_is_never_served_stale(services, second, board):
    ours = await play(services, ALICE, board, "7")
    theirs = await play(second, ALICE, ours, "77")
    with pytest.raises(Stale) as stale:
        await play(services, ALICE, ours, "7")
    assert stale.value.board == theirs
    ours = await play(services, ALICE, theirs, "7")
    await player_store.set_style(second.db, ALICE.id, Style.TEXT)
    ours = await play(services, ALICE, ours, "7")
    assert ours.style is Style.TEXT
    await second.erasure.erase(ALICE.id)
    with pytest.raises(GameGone):
        await play(services, ALICE, ours, "7")


async def test_a_daily_raced_across_processes_has_one_deal_and_one_try(services, second, db):
    boards = await asyncio.gather(*(s.daily(ALICE) for s in (services, second) * 3))
    assert len(set(boards)) == 1
    assert (await second.daily(BOB)).sight == boards[0].sight
    assert [len(await db.read(f"SELECT * FROM {t}")) for t in ("dailies", "games")] == [1, 2]


async def test_many_players_at_once_each_keep_their_own_moves(services, db):
    async def one(number):
        board = await services.deal(player(number))
        await play(services, player(number), board, "7" * (1 + number % 5))
        return len((await game_store.load(db, KINDS, board.game)).moves)

    assert await asyncio.gather(*map(one, range(70))) == [1 + n % 5 for n in range(70)]


async def test_only_its_player_can_move(services, board):
    board = await play(services, ALICE, board, "7")
    with pytest.raises(NotYours):
        await play(services, BOB, board, "7")


async def test_an_undone_loss_stays_in_the_stats_and_what_follows_is_assisted(services, db, board):
    end = await play(services, ALICE, board, losing_line(NORMAL))
    again = await services.play.undo(ALICE, end.game, end.revision, 0)
    assert (again.sight, again.assisted, again.revision) == (board.sight, True, end.revision + 1)
    await play(services, ALICE, again, best_line(NORMAL))
    stats = await services.stats(ALICE)
    assert [(totals.assisted, totals.games, totals.wins) for totals in stats.totals] == [
        (False, 1, 0),
        (True, 1, 1),
    ]


async def test_only_games_never_played_are_cleared(services, db, clock, board):
    played = await play(services, ALICE, await services.deal(ALICE, wrap=True), "7")
    ended = await give_up(services, BOB, await services.deal(BOB))
    daily = await services.daily(BOB)
    kept = []
    for days in (6.9, 0.2):
        clock.advance(days=days)
        await services.dealer.clear_unplayed()
        kept.append(
            [bool(await game_store.load(db, KINDS, b.game)) for b in (board, played, ended, daily)]
        )
    assert kept == [[True] * 4, [False, True, True, True]]


async def test_pressing_new_game_twice_deals_once(services, board):
    await give_up(services, ALICE, board)
    first, again = [
        await services.practice.another(ALICE, board.game, private=False) for _ in range(2)
    ]
    assert first == again
    await give_up(services, ALICE, first)
    assert (await services.practice.another(ALICE, board.game, private=False)).game != first.game


async def test_every_button_of_an_older_board_is_stale(services, board):
    later = await play(services, ALICE, board, "77")
    for press in (
        services.play.give_up(ALICE, board.game, 1),
        services.play.undo(ALICE, board.game, 1, 0),
        services.play.current_board(ALICE, board.game, 1),
        services.challenges.issue(ALICE, board.game, 2),
    ):
        with pytest.raises(Stale) as stale:
            await press
        assert stale.value.board == later == await services.play.current_board(ALICE, board.game, 2)
    end = await give_up(services, ALICE, later)
    for press in (services.challenges.issue, services.coach.review):
        with pytest.raises(Stale) as stale:
            await press(ALICE, board.game, 2)
        assert stale.value.board == end


async def test_a_button_brings_back_its_game_until_that_ends_and_play_from_here_until_it_is_played(
    services, board
):
    replay = await play(
        services, BOB, await services.answered(services.dealer.replay, BOB, board.game), "7"
    )
    assert await services.answered(services.dealer.replay, BOB, board.game) == replay
    end = await give_up(services, BOB, replay)
    assert (await services.answered(services.dealer.replay, BOB, board.game)).game != replay.game
    retries = []
    for line in ("", "7", ""):
        retries.append(await services.coach.play_from(BOB, end.game, end.revision, 0, 1))
        await play(services, BOB, retries[-1], line)
    assert retries[0].game == retries[1].game != retries[2].game


async def test_a_hint_makes_it_assisted_and_keeps_the_longest_run_apart(services, board):
    hinted, _ = await services.coach.hint(ALICE, board.game, 0)
    await give_up(services, ALICE, await play(services, ALICE, hinted, best_line(NORMAL)[:9]))
    await play(services, ALICE, await services.deal(ALICE, deal="12"), losing_line(12))
    totals = (await services.stats(ALICE)).totals
    lost = start(12).replay(losing_line(12))
    assert [(t.assisted, t.longest_run) for t in totals] == [(False, lost.longest_run), (True, 6)]


@pytest.mark.parametrize("how", ["move", "hint"])
async def test_the_game_that_was_touched_last_is_resumed(services, board, how):
    await services.deal(ALICE, deal="12")
    await services.deal(BOB, deal="18")
    await (
        play(services, ALICE, board, "7")
        if how == "move"
        else services.coach.hint(ALICE, board.game, 0)
    )
    for private in (True, None):
        resumed = await services.deal(ALICE, private)
        assert (resumed.game, resumed.private) == (board.game, True)
    others = [
        (await services.practice.play(ALICE, DealOptions(deal=deal))).other
        for deal in ("18", "650")
    ]
    assert others == [UnfinishedGame(game=board.game, kind=board.kind)] * 2


async def test_a_game_that_was_played_and_undone_is_never_cleared(services, clock, board):
    moved = await play(services, ALICE, board, "7")
    await services.coach.hint(ALICE, moved.game, moved.revision)
    clock.advance(days=8)
    await services.dealer.clear_unplayed()
    assert (await services.games.load(board.game)).moves == "7"


async def test_moves_that_cannot_be_saved_are_all_told(services, db, board):
    other = await services.deal(BOB)
    await db.write("ALTER TABLE games RENAME COLUMN touched TO gone")
    moves = [play(services, ALICE, board, "7"), play(services, BOB, other, "7")]
    errors = await asyncio.wait_for(asyncio.gather(*moves, return_exceptions=True), 30)
    assert all("touched" in str(error) for error in errors)


async def test_a_move_on_a_finished_game_brings_its_end_screen(services, board):
    end = await give_up(services, ALICE, board)
    with pytest.raises(Stale) as stale:
        await services.play.move(ALICE, end.game, end.revision, 7)
    assert stale.value.board == end


async def test_a_board_has_its_players_language_and_lists_no_draws_without_auto_draw(services):
    await services.draw_by_hand(ALICE)
    await player_store.set_language(services.db, ALICE.id, "fr")
    board = await play(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)), "7" * 12)
    assert (board.language, board.auto_drawn) == ("fr", ())


async def test_a_finished_game_or_a_daily_is_not_listed_as_unfinished_practice(
    services, db, board, known_dailies
):
    await give_up(services, ALICE, board)
    await services.daily(ALICE)
    assert await game_store.unfinished(db, [PRACTICE], ALICE.id, 9) == []


async def test_winnable_losses_are_ones_own_and_never_wins(services, db, board):
    await play(services, ALICE, board, best_line(NORMAL))
    await play(services, BOB, await services.deal(BOB, deal=str(NORMAL)), losing_line(NORMAL))
    assert await game_store.winnable_losses(db, [PRACTICE], ALICE.id, 9) == []


@pytest.mark.parametrize("moves", [0, 9, 49, 50])
def test_a_lines_score_needs_no_replay(moves):
    line = best_line(NORMAL)[:moves]
    assert score_of_line(line) == start(NORMAL).replay(line).score
