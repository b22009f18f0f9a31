from dataclasses import replace

import pytest

from bot.features.daily import store
from bot.features.daily.model import AlreadyShared, NothingToShare, SharedResult
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, NORMAL_BEST, SHORT_RUN_LAST, start
from tests.support.players import ALICE, OTHER_SERVER, SERVER, give_up, play, play_daily
from tests.support.seeding import add_result

pytestmark = pytest.mark.usefixtures("known_dailies")


async def test_a_shared_result_has_the_games_own_figures(services, db):
    longer_streak = range(TODAY - 9, TODAY - 4)
    for day in (*longer_streak, TODAY - 2, TODAY - 1):
        await add_result(db, ALICE, day, 10)
    end = await give_up(
        services, ALICE, await play(services, ALICE, await services.daily(ALICE), SHORT_RUN_LAST)
    )
    assert await services.sharing.claim(ALICE, end.game, SERVER) == SharedResult(
        day=TODAY,
        score=start(NORMAL).replay(SHORT_RUN_LAST).score,
        best=NORMAL_BEST,
        cards_left=19,
        longest_run=6,
        stock_left=23 - SHORT_RUN_LAST.count("7"),
        rescues=None,
        streak=3,
    )


async def test_a_result_is_shared_once_in_each_place(services, db):
    end = await play_daily(services, db, ALICE)
    for place in (SERVER, OTHER_SERVER):
        await services.sharing.claim(ALICE, end.game, place)
    with pytest.raises(AlreadyShared):
        await services.sharing.claim(ALICE, end.game, SERVER)


async def test_releasing_a_share_frees_that_place_alone(services, db):
    end = await play_daily(services, db, ALICE)
    for place in (SERVER, OTHER_SERVER):
        result = await services.sharing.claim(ALICE, end.game, place)
    await store.release_share(db, ALICE.id, result.day, SERVER)
    await services.sharing.claim(ALICE, end.game, SERVER)
    with pytest.raises(AlreadyShared):
        await services.sharing.claim(ALICE, end.game, OTHER_SERVER)


async def test_a_practice_game_is_not_shared(services):
    end = await give_up(services, ALICE, await services.deal(ALICE))
    with pytest.raises(NothingToShare):
        await services.sharing.claim(ALICE, end.game, SERVER)


async def test_from_a_dm_the_way_to_share_is_the_latest_server_that_shows_the_player(
    services, clock
):
    for server in (OTHER_SERVER, SERVER):
        clock.advance(minutes=1)
        await services.members.join(replace(ALICE, server=server))
    in_dm = replace(ALICE, server=None)
    assert await services.sharing.home_server(in_dm) == SERVER
    await services.configure(SERVER, hide=ALICE)
    assert await services.sharing.home_server(in_dm) == OTHER_SERVER
    await services.leavers.note(OTHER_SERVER, ALICE.id, is_there=False)
    assert await services.sharing.home_server(in_dm) is None
