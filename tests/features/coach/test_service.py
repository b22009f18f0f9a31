from dataclasses import replace

import pytest

from bot.engine.grading import Difficulty
from bot.engine.hints import face_down_hint, face_up_hint
from bot.engine.rules import Mode
from bot.engine.sight import see
from bot.features.coach.model import NothingToRetry, OutdatedReview, ReviewLine, ReviewStep
from bot.features.coach.service.analysis import analyse, best_move
from bot.game import days
from bot.game.model import PlayedLine
from bot.game.progress import is_forced
from bot.game.refusals import Stale
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, finished, losing_line, start
from tests.support.players import ALICE, give_up, plain_deal, play, play_daily
from tests.support.services import before_each_job

LOST = losing_line(NORMAL)  # its third move loses the game


async def finish(services, line, deal=NORMAL, **options):
    board = await play(services, ALICE, await services.deal(ALICE, deal=str(deal), **options), line)
    board = board if board.outcome else await give_up(services, ALICE, board)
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
    assert hint == face_down_hint(board.sight) and not hint.lost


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
    assert step == ReviewStep(line=ReviewLine.OWN, made=2, sight=sight, gone=(), move=7, card=None)


async def test_a_win_opens_just_before_its_costliest_slip(services):
    line = finished(NORMAL, best_line(NORMAL)[:14] + "7777")
    found = await services.coach.review(*await finish(services, line))
    slips = sorted(found.analysis.review.slips, key=lambda slip: slip.cost)
    assert slips[0].cost < slips[-1].cost and found.step.made == slips[-1].number - 1


async def test_a_game_given_up_while_winnable_opens_at_its_end(services):
    line = best_line(NORMAL)[:14] + "7777"
    found = await services.coach.review(*await finish(services, line))
    assert found.analysis.review.slips and (found.step.made, found.step.move) == (len(line), None)


async def test_a_review_stops_at_each_choice_and_at_the_end(services):
    found = await services.coach.step(*await finish(services, LOST), ReviewLine.BEST, 999)
    line = found.analysis.lines[ReviewLine.BEST]
    positions = list(start(NORMAL).along(line))
    assert found.stops == [
        made for made, position in enumerate(positions) if not is_forced(position)
    ]
    assert (found.step.line, found.step.made) == (ReviewLine.BEST, len(line))
    assert found.step.sight.score == NORMAL_BEST


async def test_a_face_down_review_keeps_the_cards_face_down(services):
    found = await services.coach.review(*await finish(services, LOST, mode=Mode.FACE_DOWN))
    assert found.step.sight.mode is Mode.FACE_DOWN and len(found.step.gone) == 3


def test_the_rescue_follows_the_players_moves_and_then_wins_with_its_score():
    line = finished(145788, "")
    game = PlayedLine(deal=145788, mode=Mode.FACE_UP, wrap=False, moves=line)
    analysis = analyse(game)
    made, rescue = analysis.review.fatal_move - 1, analysis.lines[ReviewLine.RESCUE]
    assert rescue[:made] == line[:made] and analysis.lines[ReviewLine.OWN] == line
    assert start(145788).replay(rescue).score == analysis.rescue_score < analysis.review.best_score
    assert best_move(replace(game, moves=line[:made])) == int(rescue[made])


async def test_a_retry_at_the_losing_move_brings_the_reason_and_the_better_card(services):
    at = await finish(services, LOST)
    retry = await services.coach.retry(*at, ReviewLine.OWN, 2)
    assert (retry.board.moves_made, retry.board.assisted, retry.card) == (2, True, "5S")
    assert retry.mistake.played is None and retry.best in retry.board.sight.moves
    assert (await services.coach.retry(*at, ReviewLine.OWN, 1)).mistake is None


async def test_there_is_nothing_to_retry_at_the_end(services):
    with pytest.raises(NothingToRetry):
        await services.coach.retry(*await finish(services, LOST), ReviewLine.OWN, len(LOST))


async def test_a_review_of_a_game_that_has_changed_says_so(services):
    at = await finish(services, LOST)
    board = await services.play.undo(*at, 0)
    with pytest.raises(OutdatedReview) as refusal:
        await services.coach.step(*at, ReviewLine.OWN, 0)
    assert refusal.value.board == board


async def test_a_sealed_review_shows_ones_own_board_before_the_losing_move(services, db):
    await plain_deal(db, TODAY)
    end = await play_daily(services, db, ALICE, "lose")
    found = await services.coach.review(ALICE, end.game, end.revision)
    assert (found.losing.made, found.losing.move, found.opens) == (2, 7, days.closes(TODAY))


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


async def test_a_retry_is_assisted_and_keeps_the_deals_grade(services):
    dealt = await services.deal(ALICE, difficulty=Difficulty.HARD)
    ended = await give_up(services, ALICE, dealt)
    retry = await services.coach.retry(ALICE, ended.game, ended.revision, ReviewLine.OWN, 0)
    assert retry.board.assisted and retry.board.difficulty is Difficulty.HARD
