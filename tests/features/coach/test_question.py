"""Nothing costs a player their count of rescues without asking."""

import re

import pytest

from bot.engine.rules import Mode
from bot.features.puzzle.service import catalogue
from bot.game import days
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, best_line, losing_line
from tests.support.racing import add_known_race_deal

DEAL = str(NORMAL)
QUESTION = ["Second chance", "Answer (counts as help)"]
HELPED = "only you see this count"


@pytest.fixture
async def end(world, alice):
    return await world.skip_ahead(alice, await alice.slash(deal=DEAL), losing_line(NORMAL))


async def cleared(person, screen):
    return await person.tap_out(await person.press(screen, "Second chance"))


@pytest.mark.parametrize("style", ["Emoji", "Picture", "Text", "Spoken", "Plain"])
async def test_a_review_shows_only_the_losing_move_until_answer(world, alice, end, style):
    if style != "Emoji":
        await alice.set(style)
    asked = await alice.press(end, "Review")
    assert asked.private and asked.labels == QUESTION and "rescues are not counted" in asked.text
    assert "Lost at **move 3**, by drawing." in asked.text
    assert not re.search("✓|a run to play", asked.text)
    await world.restart()
    review = await alice.press(asked, "Answer")
    assert review.message.id == asked.message.id and "a run to play" in review.text
    assert "a run to play" in (await alice.press(end, "Review")).text


async def test_seeing_the_question_is_no_help_and_a_finished_count_needs_none(alice, end):
    assert HELPED not in (await cleared(alice, await alice.press(end, "Review"))).text
    assert "Best line" in (await alice.press(end, "Review")).labels


async def test_face_down_the_question_does_not_say_whether_it_was_luck(world, alice):
    end = await world.skip_to_end(alice, await alice.slash(deal=DEAL, mode="pyramid-golf"), max)
    asked = await alice.press(end, "Review")
    assert "no win was left" in asked.text and not re.search("luck|choice|✕", asked.text)


async def test_answer_deals_the_number_again_under_the_rules_that_were_asked_for(world, alice, end):
    asked = await alice.slash(deal=DEAL, mode="pyramid-golf", wrap=True)
    assert asked.labels == QUESTION
    board = await alice.press(asked, "Answer")
    game = await world.services.games.load(int(board.id_of("Draw").split(":")[2]))
    assert (game.deal, game.mode, game.wrap, game.assisted) == (NORMAL, Mode.FACE_DOWN, True, True)
    assert HELPED in (await cleared(alice, end)).text


async def test_the_archive_asks_and_answer_replays_that_daily(world, alice):
    await alice.give_up(await alice.slash("escalator-daily"))
    world.clock.now = days.closes(TODAY)
    board = await alice.press(await alice.slash("escalator-daily", date="yesterday"), "Answer")
    assert board.live and "Daily #63" in board.text and "unranked" in board.text


async def test_other_ways_to_the_same_deal_ask_too(world, alice, bob, end):
    theirs = await bob.give_up(await bob.slash(deal=DEAL))
    challenge = await bob.challenge(theirs)
    carol = world.person("carol")
    shared = await carol.slash(deal=DEAL, together=True)
    for asked in (
        await alice.press(await alice.press(theirs, "Review"), "Play this deal"),
        await alice.press(challenge, "Play"),
        await alice.press(shared, "Draw"),
        await alice.slash(deal=DEAL, together=True),
    ):
        assert asked.private and sorted(asked.labels) == sorted(QUESTION)
    assert HELPED not in (await cleared(alice, end)).text


async def test_a_puzzle_of_the_same_deal_asks(alice):
    await alice.give_up(await alice.slash(deal=str(catalogue.puzzle(7).deal)))
    assert (await alice.slash("escalator-puzzle", number="7")).labels == QUESTION


async def test_a_lost_challenge_comes_back_without_a_question(alice, bob, end):
    challenge = await alice.challenge(end)
    lost = await bob.give_up(await bob.press(challenge, "Play"))
    assert (await bob.press(challenge, "Play")).text == lost.text


async def test_undo_does_not_ask(alice, end):
    assert (await alice.press(end, "Undo")).live


@pytest.mark.parametrize("helped", [False, True])
async def test_a_public_board_shows_only_a_count_that_had_no_help(world, alice, helped):
    board = await alice.slash(deal=DEAL)
    end = await alice.give_up(await world.skip_ahead(alice, board, best_line(NORMAL)[:-2]))
    if helped:
        await alice.review(end)
    await alice.press(end, "Second chance")
    resumed = await alice.slash(private=False)
    assert resumed.private and "**1 rescue**" in (await alice.tap_out(resumed)).text
    game = await world.services.games.load(int(board.id_of("Draw").split(":")[2]))
    public = await world.services.boards.of(game)
    assert not public.private and public.cleared_with == (None if helped else 1)


async def test_escalator_does_not_bring_back_a_dailys_second_chance(world, alice):
    await alice.press(await alice.give_up(await alice.slash("escalator-daily")), "Second chance")
    world.clock.now = days.closes(TODAY)
    assert "Second chance" not in (await alice.slash()).embed["title"]


async def test_every_board_from_a_running_race_is_sealed_until_the_race_ends(world, alice, bob):
    await add_known_race_deal(world.db)
    post = await alice.slash("escalator-race")
    await bob.press(post, "Join")
    end = await alice.give_up(await alice.play(await alice.press(post, "Join"), "7"))
    chance = await alice.press(end, "Second chance")
    review = await alice.review(end)
    hinted = await alice.press(await alice.press(review, "Replay"), "Hint")
    assert hinted.green
    replayed = await alice.give_up(hinted)
    puzzle = await alice.slash("escalator-puzzle")
    for screen in (
        *(end, chance, review, hinted, replayed),
        await alice.press(review, "Play from here"),
        await alice.press(review, "Best line"),
        await alice.press(puzzle, "My mistakes"),
        await alice.press(await alice.slash("escalator-stats"), "Games"),
    ):
        assert screen.private and "Challenge" not in screen.labels
        assert not re.search(f"#{NORMAL}|None", screen.text)
    exported = await world.services.exported(world.player(alice))
    assert f"'deal': {NORMAL}," not in repr(exported)
    await world.services.race_results.end_now(int(post.id_of("Join").split(":")[2]))
    assert f"Deal #{NORMAL}" in (await alice.press(end, "Second chance")).text
