"""Practising an idea, how soon a puzzle ends, and a player's own mistakes."""

import asyncio
from dataclasses import replace
from itertools import islice

import pytest

from bot.engine.planner import Planner
from bot.features.puzzle import store
from bot.features.puzzle.model import Attempt, Idea, NoOtherMistake, Rating
from bot.features.puzzle.service import catalogue, rating
from bot.features.puzzle.service import puzzles as service_puzzles
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, losing_line
from tests.support.players import ALICE, BOB, play
from tests.support.puzzling import attempt, number_of, taps_for
from tests.support.seeding import insert_many, set_rating

COMMAND = "escalator-puzzle"


def level_of(board):
    return rating.starting_level(catalogue.puzzle(board.attempt.puzzle)).points


@pytest.mark.parametrize("idea", Idea)
async def test_practice_is_an_unrated_puzzle_of_the_idea_at_the_players_level(services, db, idea):
    await set_rating(db, ALICE, 1650)
    board = await services.puzzles.practise(ALICE, idea)
    assert idea in catalogue.puzzle(board.attempt.puzzle).ideas
    assert abs(level_of(board) - rating.level_for(await store.rating(db, ALICE.id))) < 30
    await attempt(services, board)
    assert (await store.rating(db, ALICE.id)).points == 1650


async def test_with_none_at_the_players_level_the_nearest_is_served(services, db):
    await set_rating(db, ALICE, 100)
    puzzles = filter(
        lambda each: Idea.PASS in each.ideas, map(catalogue.puzzle, catalogue.numbers())
    )
    easiest = min(rating.starting_level(each).points for each in puzzles)
    assert level_of(await services.puzzles.practise(ALICE, Idea.PASS)) == easiest


async def test_someone_above_every_puzzle_gets_one_of_the_hardest(services, db):
    await set_rating(db, ALICE, 3500)
    for _ in range(10):
        assert await service_puzzles.choose(db, ALICE.id) in service_puzzles.easiest_first()[-200:]


async def test_practice_goes_on_once_every_puzzle_of_the_idea_is_seen(services, db):
    seen = (
        Attempt(player=ALICE.id, puzzle=number, game=0, deal=1, wrap=False, lead_in="")
        for number in catalogue.numbers()
        if Idea.RUN in catalogue.puzzle(number).ideas
    )
    await insert_many(db, store.ATTEMPTS, map(store.to_row, seen))
    number = await service_puzzles.choose_to_practise(db, ALICE.id, Idea.RUN)
    assert Idea.RUN in catalogue.puzzle(number).ideas


async def test_practice_teaches_its_idea_the_first_time_only(services):
    first = await services.puzzles.practise(ALICE, Idea.RUN)
    await attempt(services, first)
    second = await services.puzzles.practise(ALICE, Idea.RUN)
    assert (first.new_idea, second.new_idea) == (Idea.RUN, None)


async def test_a_doubled_tap_on_practise_opens_one_puzzle(services):
    boards = await asyncio.gather(*(services.puzzles.practise(ALICE, Idea.RUN) for _ in range(2)))
    assert boards[0].attempt == boards[1].attempt


async def test_next_keeps_to_the_idea(alice):
    board = await alice.slash(COMMAND, idea="save")
    following = await alice.press(await alice.play(board, taps_for(board)), "Next")
    assert number_of(following) != number_of(board) and "unrated" in following.text
    assert Idea.SAVE in catalogue.puzzle(number_of(following)).ideas


async def test_a_number_and_an_idea_together_are_refused(alice):
    assert "not both" in (await alice.slash(COMMAND, idea="save", number="3")).text


async def test_rated_puzzles_take_the_ideas_in_turn_and_teach_each_once(services, db):
    taught = []
    for _ in range(8):
        await set_rating(db, ALICE, 1750)
        board = await services.puzzles.rated(ALICE)
        taught += filter(None, [board.new_idea])
        await attempt(services, board)
    assert sorted(taught) == sorted(Idea)


@pytest.mark.parametrize("idea", Idea)
async def test_a_rated_puzzle_teaches_the_idea_least_seen_and_is_at_the_level(services, db, idea):
    await set_rating(db, ALICE, 1750)
    others = (n for n in catalogue.numbers() if idea not in catalogue.puzzle(n).ideas)
    blank = Attempt(player=ALICE.id, puzzle=0, game=0, deal=1, wrap=False, lead_in="", rated=True)
    seen = (replace(blank, puzzle=n, solved=True, rated_at=n) for n in islice(others, 60))
    await insert_many(db, store.ATTEMPTS, map(store.to_row, seen))
    wanted = rating.level_for(await store.rating(db, ALICE.id))
    for _ in range(10):
        chosen = catalogue.puzzle(await service_puzzles.choose(db, ALICE.id))
        assert idea in chosen.ideas
        assert abs(rating.starting_level(chosen).points - wanted) < 50


async def test_a_puzzle_ends_once_any_play_wins_and_shows_the_rest(services):
    end = await attempt(services, await services.puzzles.numbered(ALICE, 692))
    *_, before, after = end.attempt.start().along(end.attempt.moves)
    planner = Planner(after.deal, False)
    assert planner.casual_chance(before) < planner.casual_chance(after) == 1
    assert sum(card is not None for card in end.rest) == end.sight.cards_left > 0


@pytest.mark.parametrize(("level", "solved", "change"), [(900, False, -100), (2400, True, 100)])
def test_no_result_moves_a_rating_by_more_than_100(level, solved, change):
    puzzle = Rating(points=level, deviation=90.0)
    assert rating.after(Rating(), puzzle, solved=solved).player.points == 1500 + change


@pytest.mark.parametrize("help_taken", ["none", "hint", "miss"])
async def test_a_share_says_solved_only_without_help(alice, help_taken):
    board = await alice.slash(COMMAND, number="3")
    if help_taken == "hint":
        board = await alice.press(board, "Hint")
    if help_taken == "miss":
        await alice.play(board, taps_for(board, miss=True))
        board = await alice.slash(COMMAND, number="3")
    post = await alice.press(await alice.play(board, taps_for(board)), "Share")
    assert ("solved" in post.text) == (help_taken == "none")


async def lose(services, deal):
    board = await services.deal(ALICE, deal=str(deal))
    return (await play(services, ALICE, board, losing_line(deal))).game


async def test_a_newer_mistake_comes_before_one_left_open(services):
    older = await lose(services, NORMAL)
    assert (await services.answered(services.mistakes.next, ALICE.id)).attempt.game == older
    newer = await lose(services, 12)
    assert (await services.answered(services.mistakes.next, ALICE.id)).attempt.game == newer


async def test_a_mistake_left_open_comes_before_an_older_one(services):
    await lose(services, NORMAL)
    newer = await lose(services, 12)
    for _ in range(2):
        assert (await services.answered(services.mistakes.next, ALICE.id)).attempt.game == newer


async def test_a_skipped_mistake_waits_until_the_others_are_solved(services):
    older, newer = await lose(services, NORMAL), await lose(services, 12)
    await services.answered(services.mistakes.next, ALICE.id)
    assert (await services.answered(services.mistakes.skip, ALICE.id, newer)).attempt.game == older
    await attempt(services, await services.answered(services.mistakes.next, ALICE.id))
    assert (await services.answered(services.mistakes.next, ALICE.id)).attempt.game == newer


async def test_the_only_mistake_cannot_be_skipped(services):
    only = await lose(services, NORMAL)
    await services.answered(services.mistakes.next, ALICE.id)
    with pytest.raises(NoOtherMistake):
        await services.answered(services.mistakes.skip, ALICE.id, only)


async def test_one_move_puts_an_early_mistake_right(alice):
    await alice.give_up(await alice.play(await alice.slash(deal="650"), "777"))
    board = await alice.press(await alice.slash(COMMAND), "My mistakes")
    board = await alice.press(board, "Answer")
    assert "Deal #650" in board.text and "Find a move" in board.text
    assert "That move keeps the win" in (await alice.press(board, 5)).text


async def test_a_dailys_mistake_names_its_date(services, clock, known_dailies):
    await play(services, ALICE, await services.daily(ALICE), losing_line(NORMAL))
    board = await services.answered(services.mistakes.next, ALICE.id)
    assert (board.lost_daily, board.lost_deal) == (TODAY, None)


async def test_an_open_puzzle_of_one_idea_is_not_served_for_another(services):
    run = await services.puzzles.practise(ALICE, Idea.RUN)
    assert (await services.puzzles.practise(ALICE, Idea.PASS)).attempt.key != run.attempt.key


async def test_the_ideas_seen_lately_come_from_a_players_own_latest_rated_puzzles(services, db):
    own = [(await attempt(services, await services.puzzles.rated(ALICE))) for _ in range(3)]
    await attempt(services, await services.puzzles.rated(BOB))
    await services.puzzles.numbered(ALICE, 3)
    newest_first = [board.attempt.puzzle for board in reversed(own)]
    assert await store.latest_rated(db, ALICE.id, 9) == newest_first
