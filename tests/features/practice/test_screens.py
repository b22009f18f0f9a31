import re

import pytest

from bot.engine.deals import Deal
from bot.engine.grading import grade
from bot.engine.rules import Mode
from bot.game.service.play import Play
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, start
from tests.support.world import Person

DEAL = str(NORMAL)


async def test_a_whole_game_by_button_in_one_message(world, alice):
    screen, position = await alice.slash(deal="#650"), start(NORMAL)
    assert not screen.private and "one higher or lower than the pile" in screen.text
    for move in map(int, best_line(NORMAL)):
        assert [len(row) for row in screen.rows] == [4, 4, 3, 1] and screen.live
        assert (screen.moves, screen.score) == (position.moves(), position.score)
        label = screen.labels[move]
        screen, position = await alice.press(screen, move), position.after(move)
        assert label == "Draw" or label == position.top[0].replace("T", "10")
    assert "perfect" in screen.text and screen.score == NORMAL_BEST
    assert screen.labels == ["Review", "Challenge", "New game", "Daily"]
    assert len(world.posts()) == 1


async def test_the_default_is_a_normal_deal_in_emoji_after_an_easy_first(alice, bob):
    assert "hard" in (await bob.slash(difficulty="hard")).embed["footer"]["text"]
    first = await alice.slash()
    assert grade(Deal.numbered(first.deal), False, Mode.FACE_UP) == "easy"
    await alice.give_up(first)
    screen = await alice.slash()
    assert grade(Deal.numbered(screen.deal), False, Mode.FACE_UP) == "normal"
    assert len(re.findall(r"<:\w\w[xc]_", screen.text)) == 28 + 7


async def test_options_choose_the_rules_and_new_game_keeps_them(alice):
    first = await alice.slash(mode="pyramid-golf", difficulty="hard", wrap=True, private=True)
    second = await alice.press(await alice.give_up(first), "New game")
    for screen in (first, second):
        assert screen.private and screen.text.count("<:back_") == 21
        assert grade(Deal.numbered(screen.deal), True, Mode.FACE_DOWN) == "hard"
        assert screen.text.endswith("alice · hard · face down · Kings join Aces")


async def test_bare_escalator_resumes_and_old_boards_outlive_a_restart(world, alice):
    old = await alice.press(await alice.slash(deal=DEAL), "Draw")
    newer = await alice.slash(deal="12", private=True)
    await world.restart()
    resumed = await alice.slash()
    assert (resumed.text, resumed.private) == (newer.text, True)
    assert not (await alice.slash(private=False)).private
    assert (await alice.press(old, "Draw")).stock == 21
    await alice.give_up(newer)
    assert (await alice.slash()).deal == NORMAL


async def test_a_stale_board_changes_nothing_and_catches_up(alice):
    stale = await alice.slash(deal=DEAL)
    current = await alice.play(await alice.slash(), "77")
    assert (await alice.press(stale, "Draw")).text == current.text


async def test_someone_elses_press_offers_the_same_deal(world, alice, bob):
    board = await alice.slash(deal=DEAL, wrap=True)
    note = await bob.press(board, "Draw")
    assert note.private and "someone else's" in note.text
    own = await bob.press(note, "Play this deal")
    assert own.description == board.description and own.text.endswith("bob · Kings join Aces")
    assert (await bob.press(own, "Draw")).stock == 22
    assert [post.text for post in world.posts()] == [board.text]


async def test_giving_up_asks_first(alice):
    board = await alice.slash(deal=DEAL)
    question = await alice.press(board, "Give up")
    assert "Give up?" in question.text and question.moves == []
    assert (await alice.press(question, "Keep playing")).text == board.text
    end = await alice.give_up(board)
    assert (
        "**0 of 28** cards cleared · you gave up" in end.text
        and f"best **{NORMAL_BEST}**" in end.text
    )


async def test_it_plays_in_a_dm_and_a_thread(world, alice):
    post = (await alice.slash()).message.message
    await post.create_thread(name="a thread")
    for person in (world.in_dm(alice), Person(alice.actor, world.channel.threads[0])):
        end = await person.play(await person.slash(deal=DEAL), best_line(NORMAL))
        assert "You won" in end.text
        assert ("Challenge" in end.labels) == bool(person.channel)


@pytest.mark.parametrize("deal", ["@everyone", "0"])
async def test_a_bad_deal_number_gets_a_private_reply(alice, deal):
    reply = await alice.slash(deal=deal)
    assert reply.private and "eal number" in reply.text and "@" not in reply.text


async def test_an_unexpected_error_gets_a_private_reply(alice, monkeypatch, caplog):
    board = await alice.slash()
    with monkeypatch.context() as patch:
        patch.setattr(Play, "move", lambda *_: 1 / 0)
        reply = await alice.press(board, "Draw")
    assert reply.private and "went wrong" in reply.text and "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert (await alice.press(board, "Draw")).stock == 22


async def test_boards_are_text_until_the_emoji_are_whole_again(world, alice):
    await (await world.env.bot.fetch_application_emojis())[5].delete()
    world.env.inject_error("POST", "/applications/*/emojis", status=400, code=30008)
    await world.run_tasks()
    board = await alice.slash(deal=DEAL)
    assert "```" in board.text and "<:" not in board.text
    assert (await alice.play(board, best_line(NORMAL))).score == NORMAL_BEST
    await world.run_tasks()
    assert "<:" in (await alice.slash()).text
    assert len(await world.env.bot.fetch_application_emojis()) == 211


async def test_a_flood_of_commands_gets_a_cooldown_and_others_do_not(world, alice, bob):
    replies = [await alice.slash("escalator-help") for _ in range(40)]
    assert ["slow down" in reply.text for reply in replies] == [False] * 37 + [True] * 3
    assert (await bob.slash()).live
    world.clock.advance(seconds=4)
    assert (await alice.slash()).live


async def test_the_game_played_last_comes_back_and_stays_private(world, alice):
    played = await alice.slash(deal=DEAL, private=True)
    await alice.slash(deal="12")
    played = await alice.press(played, "Draw")
    resumed = await alice.slash()
    assert (resumed.text, resumed.private) == (played.text, True)
    await alice.slash(deal="18")
    await alice.slash(private=True)
    resumed = await alice.slash()
    assert (resumed.deal, resumed.private) == (18, True)


async def test_typing_a_deal_in_progress_deals_afresh_and_offers_the_other(world, alice):
    assert "Resume" not in (await alice.slash(deal=DEAL)).labels
    first = await alice.play(await alice.slash(deal=DEAL), "77")
    assert (await alice.press(await alice.slash(deal="651"), "Resume")).text == first.text
    world.clock.advance(days=1, seconds=1)
    assert "Resume" not in (await alice.slash(deal="12")).labels
    second = await alice.slash(deal=DEAL)
    assert second.stock == 23 and "in progress" in second.text
    resumed = await alice.press(second, "Resume")
    assert resumed.text == first.text and resumed.private


async def test_it_points_to_an_unfinished_challenge_try(alice, bob):
    post = await alice.challenge(await alice.give_up(await alice.slash(deal=DEAL)))
    tried = await bob.press(await bob.press(post, "Play"), "Draw")
    board = await bob.slash()
    assert "unfinished challenge" in board.text and board.stock == 23
    resumed = await bob.press(board, "Resume")
    assert resumed.text == tried.text and resumed.private
    await bob.give_up(resumed)
    assert "Resume" not in (await bob.slash()).labels


async def test_a_typed_deal_that_cannot_be_won_says_so_at_once(alice, bob):
    await alice.set("Turn Auto-draw on")
    board = await alice.slash(deal="1", difficulty="easy")
    assert "cannot be won" in board.text and "`difficulty` was ignored" in board.text
    post = await alice.challenge(await alice.give_up(board))
    assert "cannot be won" in post.text and "cannot be won" in (await bob.press(post, "Play")).text
    assert "be won" not in (await alice.slash(deal=DEAL)).text
    assert "ignored" not in (await alice.slash(difficulty="easy")).text


async def test_a_shuffle_says_so_only_at_its_end(alice, monkeypatch):
    monkeypatch.setattr("random.randint", lambda *_: 1)
    board = await alice.slash(difficulty="shuffle")
    assert board.deal == 1 and "be won" not in board.text
    assert "could not be won" in (await alice.give_up(board)).text


async def test_past_three_public_boards_in_five_minutes_a_board_is_private(world, alice, bob):
    boards = [await alice.slash(deal=str(number), private=False) for number in range(1, 5)]
    assert [board.private for board in boards] == [False, False, False, True]
    end = await alice.give_up(boards[0])
    assert (await alice.press(end, "New game")).private and (await alice.slash()).private
    assert not (await alice.challenge(end)).private and not (await bob.slash()).private
    world.clock.advance(minutes=5, seconds=1)
    assert not (await alice.slash(deal="5")).private


async def test_a_long_deal_number_has_a_line_of_its_own_or_is_cut_short(alice):
    longest = str(2**53 - 1)
    shared = await alice.slash(deal=longest, together=True)
    assert shared.embed["title"].splitlines() == ["Together", f"Deal #{longest}"]
    await alice.give_up(await alice.slash(deal=longest))
    assert (
        "Deal #900719… ·" in (await alice.press(await alice.slash("escalator-stats"), "Games")).text
    )
