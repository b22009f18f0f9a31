import pytest

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.game.ids import IdGenerator, seconds_of
from bot.game.refusals import NotYours
from tests.support.lines import NORMAL, NORMAL_BEST, UNWINNABLE
from tests.support.players import ALICE, BOB, give_up, play


async def test_a_new_board_says_what_it_is(services, clock):
    board = await services.deal(ALICE, False, difficulty=Difficulty.EASY)
    assert (board.difficulty, board.private, board.newcomer) == ("easy", False, True)
    assert (board.opening, board.moves_after_undo, board.best) == (True, None, None)
    assert board.sight.mode is Mode.FACE_UP and "??" not in board.sight.pyramid
    assert (await services.games.load(board.game)).dealt_at == clock.now.timestamp()
    with pytest.raises(NotYours) as refusal:
        await play(services, BOB, board, "7")
    assert (refusal.value.kind, refusal.value.game) == (board.kind, board.game)


@pytest.mark.parametrize(("deal", "line"), [(NORMAL, "71"), (UNWINNABLE, "6")])
async def test_a_typed_deal_is_called_unwinnable_at_its_start_and_its_end(services, deal, line):
    first = await services.deal(ALICE, deal=str(deal))
    later = await play(services, ALICE, first, line)
    end = await give_up(services, ALICE, later)
    lost = deal == UNWINNABLE
    assert [board.unwinnable for board in (first, later, end)] == [lost, False, lost]
    assert not later.opening and (end.best == NORMAL_BEST) != lost


async def test_a_shuffle_keeps_its_suspense(services, monkeypatch):
    monkeypatch.setattr("random.randint", lambda *_: UNWINNABLE)
    assert not (await services.deal(ALICE, difficulty=Difficulty.SHUFFLE)).unwinnable


def test_serials_rise_and_tell_their_time(clock):
    ids = IdGenerator(clock)
    made = [ids.next() for _ in range(200)]
    assert made == sorted(set(made)) and seconds_of(made[0]) == clock.now.timestamp()
