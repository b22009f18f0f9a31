import asyncio

import pytest

from bot.features.practice import DealOptions
from bot.features.together import TapTooLate, taps_on_board
from bot.game.post_limit import MOST_POSTS
from tests.support.lines import NORMAL, best_line
from tests.support.players import ALICE, BOB

LINE = best_line(NORMAL)


@pytest.mark.parametrize("style", ["Text", "Spoken", "Plain", None])
async def test_anyone_plays_and_everyone_is_credited(world, alice, bob, style):
    if style:
        await alice.set(style)
    board = await alice.slash(deal=str(NORMAL), together=True)
    assert not board.private and "Anyone here can play" in board.text
    board = await bob.play(board, LINE[:5])
    assert "Last move: **bob**" in board.text and "assisted" not in board.text
    await world.restart()
    end = await world.person("*carol*").play(await alice.play(board, LINE[5:9]), LINE[9:])
    assert r"Played by bob, alice and \*carol\*." in end.text and "assisted" not in end.text
    for person in (alice, bob):
        assert "No finished games" in (await person.slash("escalator-stats")).text
        assert "assisted" in (await person.slash(deal=str(NORMAL))).text
    assert "assisted" not in (await world.person("dave").slash(deal=str(NORMAL))).text


async def test_only_the_starter_undoes_hints_or_gives_up(alice, bob):
    board = await bob.play(await alice.play(await alice.slash(together=True), "7"), "7")
    for label in ("Undo", "Hint", "Give up"):
        note = await bob.press(board, label)
        assert note.private and "only its starter" in note.text
    board = await alice.press(await alice.press(board, "Undo"), "Hint")
    assert "Last move: **alice**" in board.text and board.green
    board = await bob.press(await alice.press(board, "Give up"), "Draw")
    assert "given up" in (await alice.give_up(board)).text


async def test_once_it_is_over_anyone_may_review_it_or_deal_their_own(alice, bob):
    end = await alice.give_up(await alice.slash(deal=str(NORMAL), together=True))
    review = await bob.press(end, "Review")
    assert review.private and review.deal == NORMAL
    assert "assisted" in (await bob.slash(deal=str(NORMAL))).text
    assert "Anyone here can play" in (await bob.press(end, "New game")).text


async def test_it_is_always_new_and_never_private(world, alice, admin):
    await admin.slash("escalator-admin", private_boards=True)
    solo = await alice.slash()
    first, second = await alice.slash(together=True), await alice.slash(together=True)
    assert len({solo.deal, first.deal, second.deal}) == 3 and not first.private
    assert (await alice.slash()).deal == solo.deal
    note = await alice.slash(together=True, private=True)
    assert note.private and "either `together` or `private`" in note.text


async def test_of_two_taps_at_once_one_counts_and_the_other_learns_whose(services):
    await services.draw_by_hand(ALICE)
    board = await services.shared_boards.start(
        ALICE, 5, DealOptions(deal=str(NORMAL)), private=None
    )
    board = await services.shared_boards.move(ALICE, board.game, 0, 7)
    first, second = await asyncio.gather(
        services.shared_boards.move(BOB, board.game, 1, int(LINE[1])),
        services.shared_boards.move(ALICE, board.game, 1, 7),
        return_exceptions=True,
    )
    assert isinstance(second, TapTooLate) and (second.by, second.card) == (BOB.name, "8H")
    assert second.board == first and first.moves_made == 2


async def test_export_and_deletion_cover_a_guests_taps(services):
    board = await services.shared_boards.start(ALICE, 5, DealOptions(), private=None)
    board = await services.shared_boards.move(BOB, board.game, 0, 7)
    assert (await services.exported(BOB))["shared_taps"][0]["name"] == BOB.name
    await services.erasure.erase(BOB.id)
    assert await taps_on_board(services.db, board.game) == []


async def test_a_guests_own_game_of_the_deal_becomes_assisted(services):
    own = await services.deal(BOB, deal=str(NORMAL))
    board = await services.shared_boards.start(
        ALICE, 5, DealOptions(deal=str(NORMAL)), private=None
    )
    await services.shared_boards.move(BOB, board.game, 0, 7)
    assert (await services.play.resume(BOB, own.game)).assisted


async def test_new_game_posts_one_board_and_counts_against_the_limit(world, alice):
    end = await alice.give_up(await alice.slash(together=True))
    board = await alice.press(end, "New game")
    assert "already dealt" in (await alice.press(end, "New game")).text
    for _ in range(MOST_POSTS - 1):
        board = await alice.press(await alice.give_up(board), "New game")
    assert "posted a lot" in board.text


async def test_an_admin_can_end_a_shared_board_but_nobodys_own_game(alice, bob, admin):
    shared = await alice.slash(together=True)
    assert "only its starter" in (await bob.press(shared, "Give up")).text
    assert not (await admin.give_up(shared)).live
    assert "someone else's game" in (await admin.press(await alice.slash(), "Give up")).text


async def test_a_hidden_player_cannot_start_or_play_one_and_loses_their_credit(alice, bob, admin):
    board = await bob.press(await alice.slash(together=True), "Draw")
    await admin.slash("escalator-admin", hide=bob.actor)
    for refused in (await bob.slash(together=True), await bob.press(board, "Draw")):
        assert "hidden you" in refused.text
    assert "bob" not in (await alice.give_up(await alice.press(board, "Draw"))).text
