import pytest

from bot.features.daily import store as daily_store
from bot.features.daily.model import TRIES
from bot.features.standings.model import Tab
from bot.game.model import Outcome
from bot.game.refusals import Stale
from bot.game.service.endings import Endings
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, best_line
from tests.support.players import ALICE, give_up, play, play_daily


async def test_a_hint_that_a_move_overtakes_does_not_erase_the_move(services, worker, monkeypatch):
    board = await services.deal(ALICE, deal=str(NORMAL))
    solve = worker.run

    async def too_late(*job):
        await play(services, ALICE, board, "7")
        return await solve(*job)

    monkeypatch.setattr(worker, "run", too_late)
    with pytest.raises(Stale) as stale:
        await services.coach.hint(ALICE, board.game, board.revision)
    game = await services.games.load(board.game)
    assert (game.moves, game.assisted, stale.value.board.moves_made) == ("7", False, 1)


@pytest.mark.parametrize("ranked", [False, True])
async def test_an_ending_that_a_move_overtakes_is_not_saved(services, db, ranked):
    board = await (services.daily(ALICE) if ranked else services.deal(ALICE))
    old = await services.games.load(board.game)
    await play(services, ALICE, board, "7")
    assert await services.get(Endings).finish(old, old.position(), Outcome.GAVE_UP) is None
    assert (await services.games.load(board.game)).outcome is None
    assert not await db.read("SELECT 1 FROM tries WHERE score IS NOT NULL")


async def test_if_a_listener_fails_the_game_has_not_ended(services, db):
    async def fail(tx, ending):
        assert (await daily_store.find_try(tx, TODAY, ALICE.id)).score == 0
        raise ZeroDivisionError

    services.get(Endings).listen(TRIES, fail)
    board = await services.daily(ALICE)
    with pytest.raises(ZeroDivisionError):
        await give_up(services, ALICE, board)
    assert await services.daily(ALICE) == board
    assert (await services.leaderboards.leaderboard(ALICE, Tab.ALL_TIME)).players == 0


async def test_a_game_that_has_a_day_but_is_not_ranked_leaves_the_ranked_score(services, db):
    ranked = await play_daily(services, db, ALICE)
    replay = await services.answered(services.dealer.replay, ALICE, ranked.game)
    end = await play(services, ALICE, replay, best_line((await daily_store.load(db, TODAY)).deal))
    assert (end.day, end.outcome) == (TODAY, Outcome.WON)
    for tab in (Tab.TODAY, Tab.ALL_TIME):
        own = (await services.leaderboards.leaderboard(ALICE, tab)).own
        assert (own.score, own.perfect) == (0, 0)
