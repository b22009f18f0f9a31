from datetime import UTC, datetime
from functools import partial

import pytest

from bot.features.server import champion
from bot.features.server.admin.model import SettingChanges
from bot.features.server.champion import MOVING, ROLE_REMOVALS, ROLE_UPDATES, Grant
from bot.features.server.departure import Departures
from bot.features.server.role_checks import RoleProblem
from bot.features.standings.model import SETTLING
from bot.platform.outbox import DeliveryFailure
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, plain_deal, play, player
from tests.support.seeding import add_result
from tests.support.services import outbox_item

ROLE, ADMIN = 7, 99
LAST_MONDAY, MONDAY = TODAY - 9, TODAY - 2


@pytest.fixture
async def roles(services):
    await services.admin.change(SERVER, SettingChanges(champion_role=ROLE, recap_hour=9), ADMIN)
    services.champion_roles.run_due = partial(services.run, SETTLING, MOVING)
    return services.champion_roles


async def week_at(roles, clock, *moment):
    clock.now = datetime(2026, 3, *moment, tzinfo=UTC)
    await roles.run_due()
    return (await champion.load_role(roles._db, SERVER)).week


async def test_the_week_turns_on_monday_at_the_posts_hour_in_the_servers_zone(
    services, roles, clock
):
    await services.configure(SERVER, zone="Tokyo", recap_hour=6)
    assert await week_at(roles, clock, 8, 20, 59) == LAST_MONDAY
    assert await week_at(roles, clock, 8, 21, 0) == MONDAY


async def test_a_move_is_queued_only_when_the_week_changes(roles, db, clock):
    versions = []
    for hour in (8, 9, 10, 12, 13):
        await week_at(roles, clock, 9, hour)
        (row,) = await db.read("SELECT version FROM outbox WHERE server = $1", SERVER)
        versions.append(row["version"])
    assert versions == [1, 2, 2, 2, 2]


async def test_hiding_a_player_has_the_week_looked_at_again(services, roles):
    await roles.run_due()
    await services.db.write("DELETE FROM outbox")
    await services.configure(SERVER, hide=ALICE)
    assert await services.queued(ROLE_UPDATES) == [(SERVER, 0)]


async def test_turning_it_off_queues_taking_it_back(services, roles):
    await services.configure(SERVER, champion_off=True)
    assert await champion.load_role(services.db, SERVER) is None
    assert await services.queued(ROLE_UPDATES) == [(SERVER, 0)]


async def test_at_midnight_the_role_waits_for_the_week_to_be_settled(services, roles, db, clock):
    await services.configure(SERVER, recap_hour=0)
    await add_result(db, ALICE, MONDAY, 900)
    assert await week_at(roles, clock, 9, 0, 29) == LAST_MONDAY
    clock.advance(minutes=1)
    await services.run(MOVING)
    assert (await champion.load_role(services.db, SERVER)).week == LAST_MONDAY
    assert await week_at(roles, clock, 9, 0, 30) == MONDAY


async def winners(roles, clock):
    await week_at(roles, clock, 9, 9)
    grants = await roles.deserved_grants(SERVER, ROLE, MONDAY)
    assert all((grant.server, grant.role) == (SERVER, ROLE) for grant in grants)
    return {grant.player for grant in grants}


async def test_everyone_tied_at_the_top_of_the_week_deserves_it(roles, db, clock):
    await add_result(db, ALICE, MONDAY, 900)
    for day in (MONDAY + 1, MONDAY + 6):
        await add_result(db, BOB, day, 450)
    await add_result(db, player(3), MONDAY, 890)
    await add_result(db, player(4), MONDAY - 1, 2000)
    assert await winners(roles, clock) == {ALICE.id, BOB.id}


async def test_an_unfinished_try_is_added_to_the_players_other_days(services, roles, db, clock):
    await plain_deal(db, TODAY)
    await add_result(db, ALICE, MONDAY, 505)
    await add_result(db, BOB, MONDAY, 500)
    await play(services, BOB, await services.daily(BOB), "71")
    assert await winners(roles, clock) == {BOB.id}


async def test_deleting_ones_data_queues_the_removal_of_ones_role(services, roles):
    kept = Grant(server=SERVER, player=BOB.id, role=ROLE)
    for grant in (Grant(server=SERVER, player=ALICE.id, role=ROLE), kept):
        await roles.add_grant(grant)
    await services.erasure.erase(ALICE.id)
    assert await services.queued(ROLE_REMOVALS) == [(ROLE, ALICE.id)]
    assert await champion.grants_by(services.db, "server", SERVER) == {kept}
    await roles.remove_grant(kept)
    assert await champion.grants_by(services.db, "server", SERVER) == set()


async def test_an_admin_who_deletes_their_data_is_no_longer_named(services, roles):
    assert (await champion.load_role(services.db, SERVER)).set_by == ADMIN
    await services.erasure.erase(ADMIN)
    assert (await champion.load_role(services.db, SERVER)).set_by == 0


async def test_only_a_lasting_failure_is_shown_to_the_admin(services, roles):
    await roles.on_failure(outbox_item(SERVER), DeliveryFailure.TEMPORARY)
    assert (await services.configure(SERVER)).champion.objection is None
    await roles.on_failure(outbox_item(SERVER), DeliveryFailure.FORBIDDEN)
    assert (await services.configure(SERVER)).champion.objection is RoleProblem.BOT_MAY_NOT


async def test_setting_the_zone_back_on_monday_does_not_bring_back_the_old_week(
    services, roles, clock
):
    assert await week_at(roles, clock, 9, 9, 0) == MONDAY
    await services.configure(SERVER, zone="Los Angeles")
    assert await week_at(roles, clock, 9, 9, 1) == MONDAY


async def test_a_server_that_removed_the_bot_is_not_scheduled(services, roles):
    await services.get(Departures).removed(SERVER)
    await roles.run_due()
    assert await services.queued(ROLE_UPDATES) == []


async def test_grants_are_kept_apart_by_server_and_by_player(services, roles):
    here = Grant(server=SERVER, player=ALICE.id, role=ROLE)
    for grant in (here, Grant(server=OTHER_SERVER, player=BOB.id, role=8)):
        await roles.add_grant(grant)
    assert await champion.grants_by(services.db, "server", SERVER) == {here}
    await services.erasure.erase(ALICE.id)
    assert await services.queued(ROLE_REMOVALS) == [(ROLE, ALICE.id)]


async def test_the_digest_of_a_former_holder_stays_for_35_days(services, db, clock, roles):
    grant = Grant(server=SERVER, player=ALICE.id, role=ROLE)
    await roles.add_grant(grant)
    await roles.remove_grant(grant)
    for days, kept in ((34, 1), (1, 0)):
        clock.advance(days=days)
        await services.journal.save_all()
        assert len(await services.journal.about_server(db, champion.ROLE_HELD, SERVER)) == kept
