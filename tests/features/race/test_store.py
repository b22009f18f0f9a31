"""Which races the periodic tasks look at."""

from bot.features.race import store
from bot.platform.clock import unix_seconds
from tests.support.players import ALICE, BOB, player
from tests.support.racing import start_race


async def test_only_a_running_race_whose_time_is_up_is_overdue(services, db, clock):
    ended, short, long = [await start_race(services, player(n), n) for n in (1, 2, 60)]
    clock.advance(minutes=1)
    await services.race_results.end_overdue()
    clock.advance(minutes=1)
    assert await store.overdue(db, unix_seconds(clock)) == [short.id]
    assert set(await store.running(db)) == {short.id, long.id} - {ended.id}


async def test_a_race_is_active_only_while_it_runs_and_has_its_own_racers(services, db, clock):
    ended, joined, _empty = [await start_race(services, player(n), n) for n in (1, 2, 3)]
    await services.races.join(ALICE, ended)
    await services.races.join(BOB, joined)
    clock.advance(minutes=1)
    await services.race_results.end_overdue()
    assert [activity.race for activity in await store.activity(db)] == [joined.id]
