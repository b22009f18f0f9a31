import pytest

from bot.engine.rules import DRAW
from bot.features.lesson import EXERCISES

ANSWERS = ["7010", "11000", "7100"]


def winning_lines(position):
    if position.won:
        return [""]
    return [f"{m}{line}" for m in position.moves() for line in winning_lines(position.after(m))]


def test_each_exercise_has_one_answer_and_the_last_two_tempt_a_wrong_move():
    assert [winning_lines(exercise.start) for exercise in EXERCISES] == [[a] for a in ANSWERS]
    assert [exercise.start.moves() for exercise in EXERCISES] == [[DRAW], [0, 1], [0, DRAW]]


@pytest.mark.parametrize("style", ["Text", "Spoken", "Plain", None])
async def test_the_lesson_leads_to_an_easy_practice_game(world, alice, style):
    if style:
        await alice.set(style)
    screen = await alice.press(await alice.slash("escalator-help"), "Learn")
    for answer, moral in zip(ANSWERS, ("a run", "uncovers", "to wait"), strict=True):
        assert screen.private and screen.live
        screen = await alice.play(screen, answer[:1])
        await world.restart()
        screen = await alice.play(screen, answer[1:])
        assert moral in screen.text and not screen.moves
        screen = await alice.press(screen, "Next")
    board = await alice.press(screen, "Practise")
    assert "easy" in board.text and "Undo" in board.labels
    assert "No finished games" in (await alice.slash("escalator-stats")).text


async def test_a_wrong_choice_says_why_and_can_be_tried_again(world, alice):
    board = await alice.slash()
    start = await alice.press(await alice.press(board, "Learn"), "Next")
    stuck = await alice.press(start, 0)
    assert "Stuck" in stuck.text and "on the right" in stuck.text
    assert (await alice.press(stuck, "Try again")).text == start.text
    assert [post.text for post in world.posts()] == [board.text]


async def test_help_explains_the_games_words(alice):
    screen = await alice.press(await alice.slash("escalator-help"), "Rules")
    assert screen.private and len(screen.text) < 1000 and "host@example.com" in screen.text
    for word in ("Hint", "Undo", "assisted", "Review", "Privacy."):
        assert f"**{word}**" in screen.text


async def test_the_lesson_states_the_goal_and_shows_the_score(alice):
    screen = await alice.press(await alice.slash("escalator-help"), "Learn")
    assert "The goal is to clear the pyramid" in screen.text
    assert (await alice.play(screen, ANSWERS[0])).score > 1000
