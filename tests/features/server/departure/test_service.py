from dataclasses import replace
from datetime import timedelta

from bot.features.server import departure
from bot.features.server.daily_post.model import POSTING, POSTS
from bot.features.server.departure import Departures
from bot.features.standings.model import SETTLING
from bot.game.store import servers
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, player
from tests.support.released import contents
from tests.support.seeding import add_result


async def set_up_both_servers(services, db):
    for who in (ALICE, replace(BOB, server=OTHER_SERVER)):
        await services.configure(
            who.server, zone="Tokyo", recap_channel=5, recap_hour=0, hide=player(9)
        )
        for day in (TODAY, TODAY + 1):
            await add_result(db, who, day, 10)
    services.clock.advance(minutes=30)


async def test_queued_and_later_posts_stop_at_once_on_that_server_alone(services, db, clock):
    await set_up_both_servers(services, db)
    await services.run(SETTLING, POSTING)
    await services.get(Departures).removed(SERVER)
    clock.advance(days=1)
    await services.run(SETTLING, POSTING)
    assert await services.queued(POSTS) == [(OTHER_SERVER, TODAY + 1), (OTHER_SERVER, TODAY + 2)]


async def test_the_server_is_forgotten_after_30_days_and_its_players_are_not(services, db, clock):
    departures = services.get(Departures)
    await set_up_both_servers(services, db)
    await departures.removed(SERVER)
    clock.advance(days=30, seconds=-1)
    await departures.delete_expired()
    assert "'p1'" in repr(await contents(db))
    clock.advance(seconds=1)
    await departures.delete_expired()
    stored = repr(await contents(db))
    assert str(SERVER) not in stored and "'p1'" not in stored
    assert str(OTHER_SERVER) in stored and str(ALICE.id) in stored


async def test_a_server_is_known_to_have_the_bot_only_once_the_list_is_loaded(services):
    departures = services.get(Departures)
    assert departures.may_have_departed(SERVER)
    await departures.delete_expired()
    assert not departures.may_have_departed(SERVER)
    await departures.removed(SERVER)
    await departures.delete_expired()
    assert departures.may_have_departed(SERVER)
    await departures.returned(SERVER)
    assert not departures.may_have_departed(SERVER)


async def test_coming_back_cancels_it(services, db, clock):
    departures = services.get(Departures)
    await add_result(db, ALICE, TODAY, 10)
    await departures.removed(SERVER)
    await departures.returned(SERVER)
    clock.advance(days=31)
    await departures.delete_expired()
    assert await db.read("SELECT 1 FROM members") and not departures.may_have_departed(SERVER)


async def test_a_login_finds_only_the_removals_on_its_own_shard(services, db):
    departures = services.get(Departures)
    await departures.logged_in({1, 2}, lambda server: True)
    await departures.joined([3, 4])
    await departures.logged_in({2}, lambda server: server != 4)
    assert set(await departure.removal_times(db)) == {1, 3}
    assert await servers.with_the_bot(db) == {2, 4}


async def test_forgetting_is_next_due_for_the_server_that_left_first(services, clock):
    departures, first_left_at = services.get(Departures), clock()
    for server in (SERVER, OTHER_SERVER):
        await departures.removed(server)
        clock.advance(days=1)
    assert await departures.delete_expired() == first_left_at + timedelta(days=30)
