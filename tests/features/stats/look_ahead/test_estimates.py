"""How far ahead a player plans."""

import random
from unittest.mock import AsyncMock

import pytest

from bot.engine.deals import Deal
from bot.engine.fairness import FIELD_DEPTHS
from bot.engine.grading import Difficulty
from bot.engine.rules import Mode, Position
from bot.features.practice import DealOptions
from bot.features.stats import look_ahead
from bot.features.stats.look_ahead import LookAhead, LookAheads, fit, likeliest_depth
from bot.game.deal_lists import DealList
from bot.game.model import PlayedLine
from bot.platform.admission import Busy
from bot.platform.worker import WorkerProcess
from tests.support.lines import planned_game
from tests.support.players import ALICE, BOB, give_up, play


def fitting_best(depth, by=1.0):
    return {each: 0.0 if each == depth else -by for each in FIELD_DEPTHS}


@pytest.mark.parametrize("depth", [0, 3])
def test_a_planners_games_give_its_depth(depth):
    random.seed(depth)
    deals = DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers[:10]
    assert likeliest_depth([fit(planned_game(deal, depth)) for deal in deals]) == depth


def test_games_are_weighed_by_how_much_they_say_and_not_counted():
    assert likeliest_depth([fitting_best(2), fitting_best(2), fitting_best(5, by=3)]) == 5


def test_there_is_no_estimate_before_30_games():
    assert LookAhead.of([fitting_best(3)] * 29) == LookAhead(depth=None)
    assert LookAhead.of([fitting_best(3)] * 30) == LookAhead(depth=3)


def test_the_trend_starts_from_the_older_half():
    fits = [fitting_best(2)] * 30 + [fitting_best(5, by=2)] * 30
    assert LookAhead.of(fits) == LookAhead(depth=5, earlier=2)
    assert LookAhead.of(fits[1:]).earlier is None


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (LookAhead(depth=3, earlier=2), "You plan about **3 cards** ahead, up from 2"),
        (LookAhead(depth=1, earlier=2), "You plan about **1 card** ahead, down from 2"),
        (LookAhead(depth=0, earlier=0), "You plan **no cards** ahead"),
    ],
)
def test_it_is_said_with_its_trend(found, expected):
    assert look_ahead.summary(found, own=True) == expected


@pytest.fixture
def look_aheads(services, monkeypatch):
    """Two games are enough, and the latest three count."""
    monkeypatch.setattr(look_ahead, "FEWEST_GAMES", 2)
    monkeypatch.setattr(look_ahead, "MOST_GAMES", 3)
    return services.get(LookAheads)


async def finish(services, board=None, moves=12, mode=Mode.FACE_UP, who=ALICE):
    """Each game has a new deal: a second game of the same one would be assisted."""
    board = board or await services.deal(who, mode=mode)
    board = await play(services, who, board, "7" * moves)
    return (await give_up(services, who, board)).game


async def worked_out(services, look_aheads):
    services.clock.advance(minutes=2)
    while await look_aheads.work_through_due():
        pass
    return set(await look_ahead.stored_fits(services.db, ALICE.id))


async def test_nothing_is_worked_out_while_the_player_is_still_playing(services, look_aheads, db):
    games = {await finish(services), await finish(services)}
    await look_aheads.work_through_due()
    assert await look_ahead.stored_fits(db, ALICE.id) == {}
    assert await worked_out(services, look_aheads) == games
    assert (await services.stats(ALICE)).look_ahead.depth is not None


async def test_looking_at_stats_starts_the_work(services, look_aheads):
    await finish(services), await finish(services)
    assert (await look_aheads.of(ALICE.id)).depth is None
    await look_aheads.work_through_due()
    assert (await look_aheads.of(ALICE.id)).depth is not None


async def test_only_the_latest_games_are_kept(services, look_aheads):
    games = [await finish(services) for _ in range(3)]
    await worked_out(services, look_aheads)
    games.append(await finish(services))
    assert await worked_out(services, look_aheads) == set(games[1:])


async def test_assisted_face_down_and_very_short_games_do_not_count(services, look_aheads):
    await finish(services)
    await finish(services, moves=9)
    await finish(services, mode=Mode.FACE_DOWN)
    board = await play(services, ALICE, await services.deal(ALICE), "7")
    await finish(services, await services.play.undo(ALICE, board.game, board.revision, 0))
    assert await look_aheads.of(ALICE.id) is None


async def test_fits_are_exported_and_deleted_with_their_player(services, look_aheads, db):
    await finish(services), await finish(services)
    await worked_out(services, look_aheads)
    assert len((await services.exported(ALICE))["look_ahead_fits"]) == 2
    await services.erasure.erase(ALICE.id)
    assert await look_ahead.stored_fits(db, ALICE.id) == {}


async def test_open_games_shared_boards_and_other_players_games_do_not_count(services, look_aheads):
    await finish(services)
    shared = await services.shared_boards.start(ALICE, 5, DealOptions(), private=None)
    await finish(services, shared)
    await finish(services, who=BOB)
    await play(services, ALICE, await services.deal(ALICE), "7" * 12)
    assert await look_aheads.of(ALICE.id) is None


async def test_one_players_new_games_remove_none_of_anothers_fits(services, look_aheads, db):
    bobs = {await finish(services, who=BOB) for _ in range(2)}
    for _ in range(2):
        await finish(services), await finish(services)
        await worked_out(services, look_aheads)
    assert set(await look_ahead.stored_fits(db, BOB.id)) == bobs


async def test_work_that_failed_is_still_due(services, look_aheads, monkeypatch):
    games = {await finish(services), await finish(services)}
    with monkeypatch.context() as patched, pytest.raises(Busy):
        patched.setattr(WorkerProcess, "run_when_idle", AsyncMock(side_effect=Busy))
        await worked_out(services, look_aheads)
    assert await worked_out(services, look_aheads) == games


def test_a_game_with_wrap_is_judged_by_the_moves_that_wrap_allows():
    """With a King on the pile and an Ace exposed, a draw is a choice only with wrap."""

    def only_wrap_plays(number):
        deal = Deal.numbered(number)
        return (
            len(Position.start(deal, False).moves()) == 1 < len(Position.start(deal, True).moves())
        )

    number = next(filter(only_wrap_plays, range(1, 2000)))
    plain, wrapped = (
        look_ahead.fit(PlayedLine(deal=number, mode=Mode.FACE_UP, wrap=wrap, moves="7"))
        for wrap in (False, True)
    )
    assert plain[0] == 0 > wrapped[0]
