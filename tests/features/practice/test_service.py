import pytest

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty, best_score, grade
from bot.engine.rules import Mode
from bot.features.practice import BadDealNumber, DealOptions
from tests.support.players import ALICE, BOB, SERVER, give_up, play

RULES = {"mode": Mode.FACE_DOWN, "difficulty": Difficulty.HARD, "wrap": True}


async def has_rules(services, board):
    game = await services.games.load(board.game)
    return (
        (game.mode, game.wrap, game.difficulty) == (Mode.FACE_DOWN, True, Difficulty.HARD)
        and grade(Deal.numbered(game.deal), True, Mode.FACE_DOWN) is Difficulty.HARD
        and game.best == best_score(game.deal, True)
    )


async def test_a_deal_has_the_rules_asked_for_and_new_game_keeps_them(services):
    first = await services.deal(ALICE, **RULES)
    second = await services.practice.another(ALICE, first.game, private=False)
    assert await has_rules(services, first) and await has_rules(services, second)


async def test_new_game_after_a_daily_has_the_default_rules(services, clock):
    await services.deal(ALICE)
    clock.advance(days=6)  # an easy, face-down Tuesday
    board = await services.practice.another(ALICE, (await services.daily(ALICE)).game, private=True)
    assert (board.sight.mode, board.difficulty, board.private) == (Mode.FACE_UP, "normal", True)


async def test_a_servers_default_makes_boards_private_unless_the_player_says_not(services):
    await services.configure(SERVER, private_boards=True)
    public = await services.deal(ALICE, private=False, wrap=True)
    assert not public.private and (await services.deal(ALICE, wrap=True)).private
    assert (await services.practice.another(ALICE, public.game, private=False)).private


async def test_new_game_from_a_private_board_stays_private_when_resumed(services):
    first = await services.deal(ALICE, private=True)
    await services.practice.another(ALICE, first.game, private=True)
    assert (await services.deal(ALICE)).private


async def test_new_game_deals_afresh_once_its_first_game_has_a_move(services):
    first = await services.deal(ALICE)
    second = await services.practice.another(ALICE, first.game, private=False)
    await play(services, ALICE, second, "7")
    assert (await services.practice.another(ALICE, first.game, private=False)).game != second.game


@pytest.mark.parametrize(("typed", "last"), [("x", None), ("0", 2**53 - 1)])
async def test_a_bad_number_gives_the_range_only_if_it_was_a_number(services, typed, last):
    with pytest.raises(BadDealNumber) as refusal:
        await services.deal(ALICE, deal=typed)
    assert refusal.value.last_deal == last


async def test_an_unfinished_challenge_try_is_offered_and_not_resumed(services):
    end = await give_up(services, BOB, await services.deal(BOB))
    await services.challenges.issue(BOB, end.game, end.revision)
    tried = await services.challenges.accept(ALICE, end.game)
    dealt = await services.practice.play(ALICE, DealOptions())
    assert dealt.other.game == tried.game != dealt.board.game


@pytest.mark.parametrize("private", [False, True])
async def test_a_new_game_is_as_private_as_the_board_that_it_follows(services, private):
    ended = await give_up(services, ALICE, await services.deal(ALICE, private=not private))
    assert (await services.practice.another(ALICE, ended.game, private=private)).private == private


@pytest.mark.parametrize("mode", Mode)
async def test_a_hard_deal_is_hard_in_the_mode_that_it_is_played_in(services, mode):
    for _ in range(6):
        game = await services.practice.deal(
            ALICE, DealOptions(mode=mode, difficulty=Difficulty.HARD)
        )
        assert grade(Deal.numbered(game.deal), False, mode) is Difficulty.HARD


async def test_new_game_counts_towards_the_public_boards_of_its_channel(services):
    board = await services.deal(ALICE)
    are_private = []
    for channel in (5, 5, 5, 5, 6):
        ended = await give_up(services, ALICE, await play(services, ALICE, board, "7"))
        board = await services.practice.another(ALICE, ended.game, private=False, channel=channel)
        are_private.append(board.private)
    assert are_private == [False, False, False, True, False]
