import asyncio
from dataclasses import replace

import pytest

from bot.engine.pyramid import MASKS, ROWS
from bot.engine.rules import IllegalMove, Mode
from bot.engine.sight import see
from bot.engine.solver import solve, winnable_from
from bot.features.daily.model import AlreadyShared
from bot.features.puzzle import store
from bot.features.puzzle.model import AnswerStep, AttemptState, NoMistakes, Rating
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.solving import explain, lead_ins
from bot.game.model import PlayedLine, Style
from bot.game.post_limit import MOST_POSTS
from bot.game.progress import Progress, is_forced
from bot.game.refusals import TooManyPosts
from bot.game.store import players as player_store
from tests.support.lines import NORMAL, best_line, losing_line
from tests.support.players import ALICE, BOB, give_up, play
from tests.support.puzzling import attempt, taps
from tests.support.services import before_each_job


@pytest.fixture
async def board(services):
    return await services.puzzles.numbered(ALICE, 2)


@pytest.fixture
async def missed(services, board):
    return await attempt(services, board, miss=True)


def at(board):
    return ALICE.id, board.attempt.key, board.attempt.revision


async def test_an_open_puzzle_shows_its_position_and_nothing_of_its_result(board):
    position = catalogue.puzzle(2).position()
    assert board.sight == see(position, Mode.FACE_UP)
    assert board.height == max(len(row) for row in ROWS if MASKS[position.shape] >> row.start) < 7
    assert (board.rating, board.ideas, board.miss) == (None, None, None)


async def test_a_puzzle_is_drawn_in_the_players_style(services):
    await player_store.set_style(services.db, ALICE.id, Style.SPOKEN)
    assert (await services.puzzles.numbered(ALICE, 2)).style is Style.SPOKEN


async def test_a_miss_shows_the_position_before_it_and_the_puzzles_ideas(missed):
    before = missed.attempt.start().replay(missed.attempt.moves[:-1])
    assert missed.sight == see(before, Mode.FACE_UP)
    assert missed.ideas == catalogue.puzzle(2).ideas


async def test_a_miss_names_the_move_made_and_one_that_kept_the_win(missed):
    miss, moves, start = explain(missed.attempt), missed.attempt.moves, missed.attempt.start()
    made = len(moves) - 1
    assert miss == missed.miss and miss.answer[:made] == moves[:made]
    assert start.replay(miss.answer).won
    assert miss.mistake.played == start.spell(moves)[made]
    assert miss.mistake.better[0] == start.spell(miss.answer)[made]


async def test_the_answer_steps_from_choice_to_choice_both_ways(services, missed):
    line, start = missed.miss.answer, missed.attempt.start()
    positions = list(start.along(line))
    choices = [made for made, position in enumerate(positions) if not is_forced(position)]
    assert len(choices) < len(positions)
    for back, made, forward in zip([None, *choices], choices, [*choices[1:], None], strict=False):
        board = await services.attempts.answer(*at(missed), made)
        move, card = (int(line[made]), start.spell(line)[made]) if line[made:] else (None, None)
        assert board.step == AnswerStep(
            move=move,
            card=card,
            is_at_the_miss=made == len(missed.attempt.moves) - 1,
            back=back,
            forward=forward,
        )
        assert board.sight == see(positions[made], Mode.FACE_UP)
        assert board.auto_drawn == Progress.along(start, line[:made]).auto_drawn()


async def test_a_second_chance_goes_on_from_the_miss_and_stops_each_losing_move(services, missed):
    board = await services.attempts.second_chance(*at(missed))
    assert (board.sight, board.attempt.crossed) == (missed.sight, missed.attempt.moves[-1])
    assert await services.attempts.answer(*at(missed), 0) == board
    assert await services.attempts.second_chance(*at(missed)) == board
    assert await services.attempts.hint(*at(board)) == board
    with pytest.raises(IllegalMove):
        await services.attempts.move(*at(board), int(board.attempt.crossed))
    stopped = 1
    while board.attempt.state is AttemptState.OPEN:
        move = max(set(board.sight.moves) - set(map(int, board.attempt.crossed)))
        stopped += not winnable_from(board.attempt.start().replay(f"{board.attempt.moves}{move}"))
        board = await services.attempts.move(*at(board), move)
    assert board.attempt.state is AttemptState.SOLVED and board.attempt.rescues == stopped > 1


async def test_a_doubled_tap_moves_once(services, board):
    move = int(taps(board.attempt.start())[0])
    first = await services.attempts.move(*at(board), move)
    assert await services.attempts.move(*at(board), move) == first != board
    assert await services.attempts.hint(*at(board)) == first


async def test_a_hint_is_for_the_position_reached_and_keeps_the_win(services, board):
    first, second, *_ = taps(board.attempt.start())
    board = await services.attempts.move(*at(board), int(first))
    assert (await services.attempts.hint(*at(board))).hint.move == int(second)


async def test_the_cards_that_were_drawn_for_the_player_are_listed(services, board):
    drawn = []
    for move in taps(board.attempt.start()):
        board = await services.attempts.move(*at(board), int(move))
        drawn += board.auto_drawn[-1:]
        assert board.auto_drawn[-1:] in ((), (board.sight.top,))
    assert drawn


def test_a_lead_in_stops_before_the_losing_move():
    lost, won = (
        PlayedLine(deal=NORMAL, mode=Mode.FACE_UP, wrap=False, moves=line(NORMAL))
        for line in (losing_line, best_line)
    )
    assert lead_ins([lost, won]) == ["77", None]


async def test_the_newest_mistake_comes_first_and_keeps_its_wrap(services):
    for deal, wrap in ((NORMAL, False), (2, True)):
        board = await services.deal(ALICE, deal=str(deal), wrap=wrap)
        await give_up(services, ALICE, await play(services, ALICE, board, "7" * 22))
    newest = await services.answered(services.mistakes.next, ALICE.id)
    assert (newest.attempt.deal, newest.sight.wrap, newest.attempt.puzzle) == (2, True, 0)
    await attempt(services, newest, miss=True)
    assert (await services.answered(services.mistakes.next, ALICE.id)).attempt.deal == NORMAL


async def test_an_open_puzzle_shows_the_moves_made_so_far(services, board):
    moved = await services.attempts.move(*at(board), int(taps(board.attempt.start())[0]))
    assert moved.sight == see(board.attempt.start().replay(moved.attempt.moves), Mode.FACE_UP)


async def test_a_second_chance_of_a_rated_puzzle_is_unrated(services):
    missed = await attempt(services, await services.puzzles.rated(ALICE), miss=True)
    assert not (await services.attempts.second_chance(*at(missed))).attempt.rated


async def test_of_two_different_taps_at_once_both_are_shown_the_one_that_counted(services, board):
    first, second = board.attempt.start().moves()[:2]
    shown = await asyncio.gather(*(services.attempts.move(*at(board), m) for m in (first, second)))
    assert shown[0].attempt.moves == shown[1].attempt.moves != ""


async def test_a_hint_that_a_move_overtook_is_not_shown(services, worker, board):
    move = int(taps(board.attempt.start())[0])
    with before_each_job(worker, lambda: services.attempts.move(*at(board), move)):
        assert (await services.attempts.hint(*at(board))).hint is None


async def test_a_late_miss_is_explained_from_the_position_just_before_it(services):
    board = await services.puzzles.numbered(ALICE, 2)
    start = board.attempt.start()
    solution = solve(start.deal, False)
    line = solution.best_line(start)
    made, losing = [
        (made, move)
        for made, position in enumerate(start.along(line[:-1]))
        for move in position.moves()
        if not solution.can_win(position.after(move))
    ][-1]
    miss = explain(replace(board.attempt, moves=f"{line[:made]}{losing}"))
    assert made > 1 and miss.answer[:made] == line[:made] and start.replay(miss.answer).won
    assert miss.mistake.played == start.replay(line[:made]).spell(str(losing))[0]


async def test_each_result_makes_a_rating_surer(services):
    deviations = []
    for _ in range(2):
        solved = await attempt(services, await services.puzzles.rated(ALICE))
        deviations.append(solved.rating.deviation)
    assert Rating().deviation > deviations[0] > deviations[1]


async def test_shares_count_against_each_players_limit_in_each_channel(services):
    for number in range(1, MOST_POSTS + 2):
        for who in (ALICE, BOB):
            await attempt(services, await services.puzzles.numbered(who, number))
    for number in range(1, MOST_POSTS + 1):
        await services.puzzles.claim_share(ALICE, number, 5)
    with pytest.raises(TooManyPosts):
        await services.puzzles.claim_share(ALICE, MOST_POSTS + 1, 5)
    assert await services.puzzles.claim_share(ALICE, MOST_POSTS + 1, 6)
    assert await services.puzzles.claim_share(BOB, 1, 5)


async def test_missed_mistakes_come_round_in_turn(services):
    for deal in (NORMAL, 145788):
        await play(services, ALICE, await services.deal(ALICE, deal=str(deal)), losing_line(deal))
    served = []
    for _ in range(4):
        board = await services.answered(services.mistakes.next, ALICE.id)
        served.append((await attempt(services, board, miss=True)).attempt.deal)
    assert sorted(served[2:]) == [NORMAL, 145788]


async def test_mistakes_are_ones_own_and_never_numbered_puzzles(services, board):
    await play(services, BOB, await services.deal(BOB, deal=str(NORMAL)), losing_line(NORMAL))
    await services.answered(services.mistakes.next, BOB.id)
    with pytest.raises(NoMistakes):
        await services.answered(services.mistakes.next, ALICE.id)


async def test_releasing_a_share_frees_nobody_elses(services):
    for who in (ALICE, BOB):
        await attempt(services, await services.puzzles.numbered(who, 2))
        await services.puzzles.claim_share(who, 2, 5)
    await store.release_share(services.db, ALICE.id, 2, ALICE.server)
    with pytest.raises(AlreadyShared):
        await services.puzzles.claim_share(BOB, 2, 5)


async def test_the_puzzles_seen_are_the_players_own(services, db):
    await services.puzzles.numbered(ALICE, 1)
    await services.puzzles.numbered(BOB, 2)
    assert await store.all_seen(db, ALICE.id) == {1}


async def test_the_newest_mistake_is_listed_first(db, board):
    for game in (5, 9, 7):
        await store.add(db, replace(board.attempt, puzzle=0, game=game, rated=False))
    assert [each.game for each in await store.mistakes(db, board.attempt.player)] == [9, 7, 5]
