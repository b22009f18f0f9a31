import pytest

from bot.features.coach.model import NoSecondChance
from bot.features.practice import DealOptions
from bot.features.together import NotPrivate, SharedTap, TapTooLate, taps_on_board
from bot.game.post_limit import MOST_POSTS, WITHIN_SECONDS
from bot.game.refusals import NotYours, Stale, TooManyPosts
from bot.platform.clock import unix_seconds
from tests.support.lines import NORMAL, start
from tests.support.players import ALICE, BOB, give_up


@pytest.fixture
async def board(services):
    await services.draw_by_hand(ALICE)
    return await services.shared_boards.start(ALICE, 5, DealOptions(deal=str(NORMAL)), private=None)


async def test_a_shared_board_is_public_and_cannot_be_asked_for_in_private(services, board):
    assert not board.private
    with pytest.raises(NotPrivate):
        await services.shared_boards.start(ALICE, 5, DealOptions(), private=True)


async def test_each_tap_is_recorded_with_its_player(services, board):
    await services.shared_boards.move(BOB, board.game, 0, 7)
    await services.shared_boards.move(ALICE, board.game, 1, 1)
    assert await taps_on_board(services.db, board.game) == [
        SharedTap(game=board.game, revision=n, made=n, player=who.id, name=who.name)
        for n, who in enumerate((BOB, ALICE))
    ]


async def test_a_guest_has_seen_the_deal_and_the_shared_board_stays_unassisted(services, board):
    assert not (await services.shared_boards.move(BOB, board.game, 0, 7)).assisted
    assert not (await services.shared_boards.move(ALICE, board.game, 1, 7)).assisted
    assert (await services.deal(BOB, deal=str(NORMAL))).assisted


async def test_ones_own_doubled_tap_is_merely_stale(services, board):
    await services.shared_boards.move(BOB, board.game, 0, 7)
    with pytest.raises(Stale):
        await services.shared_boards.move(BOB, board.game, 0, 7)


@pytest.mark.parametrize(("seconds", "just_now"), [(4, True), (6, False)])
async def test_a_late_tap_knows_whether_the_winning_one_was_just_now(
    services, board, clock, seconds, just_now
):
    clock.advance(minutes=1)
    await services.shared_boards.move(BOB, board.game, 0, 7)
    clock.advance(seconds=seconds)
    with pytest.raises(TapTooLate) as refusal:
        await services.shared_boards.move(ALICE, board.game, 0, 7)
    assert (refusal.value.by, refusal.value.card, refusal.value.just_now) == ("p2", None, just_now)


async def test_a_tap_that_is_two_moves_late_names_nobody(services, board):
    for revision in range(2):
        latest = await services.shared_boards.move(BOB, board.game, revision, 7)
    with pytest.raises(TapTooLate) as refusal:
        await services.shared_boards.move(ALICE, board.game, 0, 7)
    assert (refusal.value.by, refusal.value.board, refusal.value.just_now) == (None, latest, True)


async def test_a_shared_move_cannot_be_made_on_a_private_game(services):
    board = await services.deal(ALICE)
    with pytest.raises(NotYours):
        await services.shared_boards.move(BOB, board.game, 0, 7)


async def test_a_late_tap_is_told_the_card_that_was_played_and_shown_the_board(services, board):
    await services.shared_boards.move(BOB, board.game, 0, 7)
    latest = await services.shared_boards.move(BOB, board.game, 1, 1)
    with pytest.raises(TapTooLate) as refusal:
        await services.shared_boards.move(ALICE, board.game, 1, 7)
    assert (refusal.value.card, refusal.value.board) == (start(NORMAL).spell("71")[1], latest)


async def test_a_guests_first_tap_makes_their_own_open_game_of_the_deal_assisted(services, board):
    own = await services.deal(BOB, deal=str(NORMAL))
    await services.shared_boards.move(ALICE, board.game, 0, 7)
    assert not own.assisted
    await services.shared_boards.move(BOB, board.game, 1, 7)
    assert (await services.play.resume(BOB, own.game)).assisted


async def test_an_onlooker_who_reviews_the_board_has_seen_its_deal(services, board):
    ended = await give_up(services, ALICE, board)
    await services.coach.review(BOB, ended.game, ended.revision)
    assert (await services.deal(BOB, deal=str(NORMAL))).assisted


async def test_the_limit_on_posts_lifts_when_the_oldest_is_old_enough(services, clock):
    first_at = unix_seconds(clock)
    for _ in range(MOST_POSTS):
        await services.shared_boards.start(ALICE, 5, DealOptions(), private=None)
        clock.advance(seconds=10)
    await services.run("forget old posts")
    with pytest.raises(TooManyPosts) as refusal:
        await services.shared_boards.start(ALICE, 5, DealOptions(), private=None)
    assert refusal.value.until == first_at + WITHIN_SECONDS + 1


async def test_a_boards_taps_leave_out_other_boards_and_hidden_players(services, board):
    other = await services.shared_boards.start(ALICE, 5, DealOptions(), private=None)
    await services.shared_boards.move(ALICE, other.game, 0, 7)
    await services.shared_boards.move(BOB, board.game, 0, 7)
    await services.configure(BOB.server, hide=BOB)
    assert await taps_on_board(services.db, board.game, BOB.server) == []


async def test_a_lost_shared_board_has_no_second_chance(services, board):
    ended = await give_up(services, ALICE, board)
    assert not ended.offers_second_chance
    with pytest.raises(NoSecondChance):
        await services.second_chances.take(ALICE, ended.game)
