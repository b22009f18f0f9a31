"""Each statement touches only the games that it names."""

from dataclasses import replace
from itertools import count

import pytest

from bot.engine.rules import Mode
from bot.features.challenge import CHALLENGE_TRY
from bot.game.kinds import PRACTICE
from bot.game.model import Game, Outcome, Style
from bot.game.store import games as store
from bot.game.store import players as player_store
from tests.support.players import ALICE, BOB
from tests.support.services import KINDS

PLAIN = Game(player=1, kind=PRACTICE, deal=650, mode=Mode.FACE_UP, wrap=False)


@pytest.fixture
def add(db):
    ids = count(1)

    async def add(**fields):
        game = replace(PLAIN, id=next(ids), **fields)
        await store.add(db, game)
        return game

    return add


@pytest.mark.parametrize(
    "unfit", [{"moves": ""}, {"mode": Mode.FACE_DOWN}, {"best": 400}, {"kind": CHALLENGE_TRY}]
)
async def test_a_winnable_loss_was_played_face_up_on_a_deal_that_could_be_won(db, add, unfit):
    loss = {"moves": "7", "best": 1700, "outcome": Outcome.GAVE_UP}
    fit = await add(**loss)
    await add(**loss | unfit)
    assert await store.winnable_losses(db, [PRACTICE], 1, 9) == [fit]


async def test_unsealing_and_changing_kind_leave_other_games_alone(db, add):
    named, other = await add(closes_at=9), await add(closes_at=9, deal=7)
    async with db.transaction() as tx:
        await store.unseal(tx, [named.id])
        await store.change_kind(tx, [named.id], CHALLENGE_TRY)
    assert await store.load(db, KINDS, other.id) == other


async def test_the_challenges_tried_are_ones_own(db, add):
    await add(challenge=5)
    await add(challenge=6, player=2)
    assert await store.challenges_tried(db, 1) == {5}


async def test_the_excepted_game_is_not_marked_assisted(db, add):
    game = await add()
    await store.mark_open_games_assisted(db, 1, 650, except_game=game.id)
    assert await store.load(db, KINDS, game.id) == game


@pytest.mark.parametrize("unrelated", [{"player": 2}, {"deal": 1}, {"outcome": Outcome.LOST}])
async def test_a_rehearsal_marks_only_ones_own_open_try_of_that_deal(db, add, unrelated):
    games = [await add(kind=CHALLENGE_TRY), await add(kind=CHALLENGE_TRY, **unrelated)]
    await store.mark_open_tries_assisted(db, [CHALLENGE_TRY], 1, 650)
    assert [(await store.load(db, KINDS, game.id)).assisted for game in games] == [True, False]


async def test_a_tap_reads_back_its_own_players_style(services):
    await player_store.set_style(services.db, BOB.id, Style.SPOKEN)
    board = await services.deal(ALICE)
    assert (await services.play.move(ALICE, board.game, board.revision, 7)).style is Style.EMOJI
