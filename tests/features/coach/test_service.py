from itertools import groupby

import pytest

from bot.engine.hints import face_down_hint, face_up_hint
from bot.engine.rules import Mode
from bot.engine.sight import see
from bot.features.coach.model import (
    EveryMoveLoses,
    Guess,
    NoWinLeft,
    OutdatedReview,
    ReviewLine,
    ReviewStep,
)
from bot.game.refusals import Stale
from bot.game.store import losing_lines
from tests.support.lines import NORMAL, best_line, finished, losing_line, start
from tests.support.players import ALICE, give_up, play
from tests.support.services import before_each_job

LOST = losing_line(NORMAL)  # its third move loses the game


async def finish(services, line, deal=NORMAL, **options):
    board = await play(services, ALICE, await services.deal(ALICE, deal=str(deal), **options), line)
    board = board if board.outcome else await give_up(services, ALICE, board)
    await services.help.accept(ALICE, board.game)
    return ALICE, board.game, board.revision


@pytest.mark.parametrize("wrap", [False, True])
async def test_a_face_up_hint_is_the_solvers_move(services, wrap):
    line = best_line(2, wrap)
    board = await play(services, ALICE, await services.deal(ALICE, deal="2", wrap=wrap), line[:9])
    hinted, hint = await services.coach.hint(ALICE, board.game, board.revision)
    assert hinted.assisted and hint == face_up_hint(2, wrap, line[:9])


async def test_a_face_down_hint_uses_only_the_cards_showing(services):
    board = await services.deal(ALICE, deal=str(NORMAL), mode=Mode.FACE_DOWN)
    board = await play(services, ALICE, board, "7" * 9)
    _, hint = await services.coach.hint(ALICE, board.game, board.revision)
    assert hint == Guess(hint=face_down_hint(board.sight), is_last_resort=False)


async def test_a_hint_on_an_assisted_game_changes_nothing(services):
    first, _ = await services.coach.hint(ALICE, (await services.deal(ALICE)).game, 0)
    second, _ = await services.coach.hint(ALICE, first.game, first.revision)
    assert second == first


async def test_a_hint_pressed_on_an_old_board_gives_no_help(services):
    old = await services.deal(ALICE, deal=str(NORMAL))
    await play(services, ALICE, old, "7")
    with pytest.raises(Stale):
        await services.coach.hint(ALICE, old.game, old.revision)
    assert not (await services.games.load(old.game)).assisted


async def test_a_loss_opens_just_before_the_losing_move(services):
    step = (await services.coach.review(*await finish(services, LOST))).step
    sight = see(start(NORMAL).replay("77"), Mode.FACE_UP)
    assert step == ReviewStep(
        line=ReviewLine.OWN,
        made=2,
        sight=sight,
        gone=(),
        move=7,
        card=None,
        run=(None,),
        can_win=True,
    )


async def test_a_win_opens_just_before_its_costliest_slip(services):
    line = finished(NORMAL, best_line(NORMAL)[:14] + "7777")
    found = await services.coach.review(*await finish(services, line))
    slips = sorted(found.analysis.review.slips, key=lambda slip: slip.cost)
    assert slips[0].cost < slips[-1].cost and found.step.made == slips[-1].number - 1


async def test_a_game_given_up_while_winnable_opens_at_its_end(services):
    line = best_line(NORMAL)[:14] + "7777"
    found = await services.coach.review(*await finish(services, line))
    assert found.analysis.review.slips and (found.step.made, found.step.move) == (len(line), None)


async def test_stepping_shows_the_whole_line_one_run_and_at_most_five_steps_at_a_time(services):
    at = await finish(services, LOST)
    last = await services.coach.step(*at, ReviewLine.BEST, 999)
    line = last.analysis.lines[ReviewLine.BEST]
    assert (last.step.made, last.step.sight.score) == (len(line), 1600)
    runs = [(await services.coach.step(*at, ReviewLine.BEST, made)).step.run for made in last.stops]
    assert [card for run in runs for card in run] == start(NORMAL).spell(line)
    assert max(len([*groupby(run)]) for run in runs) == 5 and len(runs) < 20
    assert all(list(run) == sorted(run, key=bool) for run in runs)  # no draw follows a card


async def test_a_face_down_review_keeps_the_cards_face_down(services):
    found = await services.coach.review(*await finish(services, LOST, mode=Mode.FACE_DOWN))
    assert found.step.sight.mode is Mode.FACE_DOWN and len(found.step.gone) == 3


async def test_no_hint_is_left_once_every_move_has_been_shown_to_lose(services):
    at = await finish(services, LOST, mode=Mode.FACE_DOWN)
    game = await services.games.load(at[1])
    await services.coach.review(*at)
    board = await services.play.undo(*at, 2)
    assert board.sight.moves == (5, 6, 7)
    await losing_lines.add(services.db, game, "775")
    board, last = await services.coach.hint(ALICE, board.game, board.revision)
    assert last.hint.move == 6
    await losing_lines.add(services.db, game, "776")
    with pytest.raises(EveryMoveLoses):
        await services.coach.hint(ALICE, board.game, board.revision)


@pytest.mark.parametrize("made", [3, len(LOST)])
async def test_there_is_no_playing_on_from_a_lost_position(services, made):
    with pytest.raises(NoWinLeft):
        await services.coach.play_from(*await finish(services, LOST), ReviewLine.OWN, made)


async def test_a_review_of_a_game_that_has_changed_says_so(services):
    at = await finish(services, LOST)
    board = await services.play.undo(*at, 0)
    with pytest.raises(OutdatedReview) as refusal:
        await services.coach.step(*at, ReviewLine.OWN, 0)
    assert refusal.value.board == board


async def test_a_hint_for_an_old_board_is_stale(services):
    board, _ = await services.coach.hint(ALICE, (await services.deal(ALICE)).game, 0)
    await services.play.move(ALICE, board.game, board.revision, 7)
    with pytest.raises(Stale):
        await services.coach.hint(ALICE, board.game, board.revision)


async def test_a_hint_that_a_move_overtook_is_stale(services, worker):
    board, _ = await services.coach.hint(ALICE, (await services.deal(ALICE)).game, 0)
    at = (ALICE, board.game, board.revision)
    with before_each_job(worker, lambda: services.play.move(*at, 7)), pytest.raises(Stale):
        await services.coach.hint(*at)
