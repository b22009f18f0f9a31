import re

import pytest

from bot.engine.solver import winnable_from
from bot.features.puzzle.service import catalogue
from bot.game.progress import Progress
from tests.support.puzzling import number_of, rating_on, taps_for

COMMAND = "escalator-puzzle"


@pytest.mark.parametrize("style", ["Text", "Spoken", "Plain", None])
async def test_only_the_answer_says_why_and_it_clears_the_pyramid(alice, style):
    if style:
        await alice.set(style)
    board = await alice.slash(COMMAND)
    assert board.private and board.live and "Rating" not in board.text
    end = await alice.play(board, taps_for(board, miss=True))
    assert not end.live and "The idea: " in end.text and not re.search("✓|keeps|To win", end.text)
    assert rating_on(end) < 1500 and "an early guess" in end.text
    answer = await alice.press(end, "Answer")
    assert "is best here" in answer.text and "✓" in answer.text
    while not answer.control("Forward")["disabled"]:
        answer = await alice.press(answer, "Forward")
    assert "Cleared" in answer.text
    solved = await alice.tap_out(await alice.press(answer, "Second chance"))
    assert "Solved with" in solved.text and "unrated" in solved.text
    assert "Rating" not in solved.text
    following = await alice.press(solved, "Next")
    assert following.message.id == board.message.id and number_of(following) != number_of(board)


async def test_every_move_that_can_still_win_is_right_and_no_other(world, alice):
    winners = []
    for number in range(1, 13):
        start = catalogue.puzzle(number).position()
        winners.append([move for move in start.moves() if winnable_from(start.after(move))])
        for move in start.moves():
            someone = world.person(f"p{number}.{move}")
            after = await someone.press(await someone.slash(COMMAND, number=f"#{number}"), move)
            assert ("Missed" not in after.text) == (move in winners[-1])
            if after.live:
                assert (
                    after.moves
                    == Progress(position=start).after(move).with_forced_draws().position.moves()
                )
    assert any(len(moves) > 1 for moves in winners)


async def test_the_board_is_no_taller_than_its_cards(alice):
    await alice.set("Text")
    for number in range(1, 9):
        rows = (await alice.slash(COMMAND, number=str(number))).text.split("```")[1].split("\n")
        assert set(rows[-2]) - set(" .")


async def test_an_open_puzzle_comes_back_after_a_restart(world, alice):
    board = await alice.slash(COMMAND)
    first, *rest = taps_for(board)
    board = await alice.press(board, int(first))
    await world.restart()
    assert (await alice.slash(COMMAND)).labels == board.labels
    assert rating_on(await alice.play(board, rest)) > 1500


async def test_a_hint_marks_one_button(alice):
    board = await alice.press(await alice.slash(COMMAND), "Hint")
    assert board.green == [int(taps_for(board)[0])] and rating_on(board) < 1500
    assert "with a hint" in (await alice.play(board, taps_for(board))).text


async def test_a_solved_puzzle_is_shared_once_and_tried_unrated(world, alice, bob):
    board = await alice.slash(COMMAND, number="Puzzle #2")
    end = await alice.play(board, taps_for(board))
    assert "pass up a play, pick the right card of a pair" in end.text and "idea" not in board.text
    post = await alice.press(end, "Share")
    assert not post.private and "<:" not in post.text
    assert "already shared" in (await alice.press(end, "Share")).text
    tried = await bob.press(post, "Try it")
    assert tried.private and number_of(tried) == 2 and "unrated" in tried.text


async def test_bad_numbers_and_no_mistakes_are_explained(alice):
    assert "run from 1 to 12,000" in (await alice.slash(COMMAND, number="twelve")).text
    board = await alice.slash(COMMAND)
    assert "No mistakes" in (await alice.press(board, "My mistakes")).text


async def test_the_daily_the_panel_and_the_lesson_lead_here(world, admin):
    end = await world.win_daily(admin)
    await admin.slash("escalator-admin", panel=world.channel)
    await world.run_tasks()
    lesson = await admin.press(await admin.slash("escalator-help"), "Learn")
    for _ in range(3):
        lesson = await admin.press(lesson, "Next")
    boards = [await admin.press(screen, "Puzzle") for screen in (end, world.posts()[-1], lesson)]
    assert len({number_of(board) for board in boards}) == 1
    assert all(board.private for board in boards)


async def test_stats_show_the_rating_only_once_there_is_one(alice):
    assert "Rating" not in (await alice.slash("escalator-stats")).text
    board = await alice.slash(COMMAND)
    end = await alice.play(board, taps_for(board))
    stats = await alice.slash("escalator-stats")
    assert rating_on(stats) == rating_on(end)
    stats = await alice.choose(stats, "Puzzles")
    assert "1 of 1 solved" in stats.text
    assert "puzzle rating" in stats.attachments[0]["description"]


async def test_the_answers_advice_is_about_the_position_that_the_second_chance_has(alice):
    await alice.set("Text")
    board = await alice.press(await alice.slash(COMMAND, number="3749"), "2♧")
    answer = await alice.press(await alice.press(board, "3♤"), "Answer")
    assert "\n✓ draw" in answer.text
    board = await alice.press(answer, "Second chance")
    assert board.control("3♤")["disabled"] and "×3×" in board.text
    assert "✋" not in (await alice.press(board, "Draw")).text


async def test_only_a_rated_puzzle_warns_that_a_hint_is_a_miss(alice):
    assert (await alice.slash(COMMAND)).control("Hint")["label"] == "Hint (counts as a miss)"
    assert "hint" not in (await alice.slash(COMMAND, number="2")).text


async def test_after_a_hint_the_drop_in_rating_is_shown_once(alice):
    board = await alice.slash("escalator-puzzle")
    hinted = await alice.press(board, "Hint")
    missed = await alice.play(hinted, taps_for(board, miss=True))
    assert "(−" in hinted.text and "Rating" in missed.text and "(−" not in missed.text
