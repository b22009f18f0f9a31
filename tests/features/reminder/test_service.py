from dataclasses import replace

import pytest

from bot.features import reminder
from bot.features.reminder import (
    CONFIRMATIONS,
    REMINDERS,
    REMINDING,
    STOP_NOTICES,
    Reminders,
    StopReason,
)
from bot.features.server.departure import Departures
from bot.game.service.members import Members
from bot.game.store import players as player_store
from bot.platform.outbox import DeliveryFailure
from tests.support.clock import TODAY
from tests.support.players import ALICE, OTHER_SERVER, SERVER, player
from tests.support.services import outbox_item


@pytest.fixture
def reminders(services, known_dailies):
    return services.get(Reminders)


async def reminded_on(services, **passing):
    """The days for which Alice has been queued a reminder, once this much time has passed."""
    services.clock.advance(**passing)
    await services.run(REMINDING)
    return [day - TODAY for who, day in await services.queued(REMINDERS) if who == ALICE.id]


async def test_it_comes_at_the_hour_in_the_servers_zone(services, reminders):
    await services.configure(SERVER, zone="Tokyo")  # where tomorrow has just begun
    await reminders.ask(ALICE, 7)
    assert await reminded_on(services, hours=6, minutes=59) == []
    assert await reminded_on(services, minutes=1) == [1]


async def test_it_still_comes_if_the_bot_was_down_for_its_hour(services, reminders):
    await reminders.ask(ALICE, 16)
    assert await reminded_on(services, hours=5) == [0]


async def test_an_hour_that_has_already_come_starts_tomorrow(services, reminders):
    await reminders.ask(ALICE, 15)
    assert await reminded_on(services, hours=1) == []
    assert await reminded_on(services, hours=23) == [1]


async def test_a_day_that_was_played_gets_none(services, reminders):
    await reminders.ask(ALICE, 16)
    await services.daily(ALICE)
    assert await reminded_on(services, hours=1) == []
    assert await reminded_on(services, days=1) == [1]


async def test_it_stops_after_seven_that_lead_to_no_game(services, reminders):
    await reminders.ask(ALICE, 15)
    for _ in range(9):
        days = await reminded_on(services, days=1)
    assert days == [*range(1, 8)]
    assert (await reminders.status(ALICE.id, ALICE.server)).reminder.stopped is StopReason.IGNORED


@pytest.mark.parametrize("hours_before", [0, 1], ids=["after a reminder", "before its hour"])
async def test_a_game_starts_the_seven_again(services, reminders, hours_before):
    await reminders.ask(ALICE, 15)
    for _ in range(2):
        await reminded_on(services, days=1)
    await reminded_on(services, days=1, hours=-hours_before)
    await services.daily(ALICE)
    await reminded_on(services, hours=hours_before)
    for _ in range(9):
        days = await reminded_on(services, days=1)
    assert [day for day in days if day > 3] == [*range(4, 11)]


async def test_only_turning_it_on_is_confirmed(services, reminders, clock):
    for hour in (16, 17):
        await reminders.ask(ALICE, hour)
        clock.advance(seconds=1)
    assert len(await services.queued(CONFIRMATIONS)) == 1
    await reminders.on_failure(outbox_item(ALICE.id), DeliveryFailure.DMS_REFUSED)
    await reminders.ask(ALICE, 16)
    assert [who for who, _ in await services.queued(CONFIRMATIONS)] == [ALICE.id] * 2


async def test_a_waiting_reminder_is_not_sent_once_the_daily_is_played(services, reminders):
    await reminders.ask(ALICE, 16)
    assert await reminders.wanted(ALICE.id, TODAY)
    await services.daily(ALICE)
    assert not await reminders.wanted(ALICE.id, TODAY)


async def test_a_waiting_reminder_is_not_sent_once_its_day_has_passed(services, reminders):
    await services.configure(SERVER, zone="Tokyo")
    await reminders.ask(ALICE, 16)
    assert await reminders.wanted(ALICE.id, TODAY + 1)
    assert not await reminders.wanted(ALICE.id, TODAY)


async def test_nothing_is_sent_once_it_is_turned_off(reminders):
    await reminders.ask(ALICE, 16)
    assert await reminders.wanted(ALICE.id)
    await reminders.turn_off(ALICE.id)
    assert not await reminders.wanted(ALICE.id)


@pytest.mark.parametrize(
    ("failure", "stopped"),
    [
        (DeliveryFailure.TEMPORARY, None),
        (DeliveryFailure.MAYBE_SENT, None),
        (DeliveryFailure.FORBIDDEN, None),
        (DeliveryFailure.REJECTED, None),
        (DeliveryFailure.DMS_REFUSED, StopReason.REFUSED),
        (DeliveryFailure.NO_SHARED_SERVER, StopReason.NO_SHARED_SERVER),
    ],
)
async def test_only_an_error_about_the_player_stops_it(reminders, failure, stopped):
    await reminders.ask(ALICE, 16)
    await reminders.on_failure(outbox_item(ALICE.id), failure)
    assert (await reminders.status(ALICE.id, ALICE.server)).reminder.stopped is stopped
    assert bool(await reminders.wanted(ALICE.id)) == (stopped is None)


async def test_its_status_has_its_own_zone_and_that_of_where_the_player_is(services, reminders):
    await services.configure(SERVER, zone="Tokyo")
    await services.configure(OTHER_SERVER, zone="Berlin")
    away = replace(ALICE, server=OTHER_SERVER)
    before = await reminders.status(away.id, away.server)
    assert (before.zone, before.zone_here) == ("Europe/Berlin", "Europe/Berlin")
    await reminders.ask(ALICE, 16)
    after = await reminders.status(away.id, away.server)
    assert (after.zone, after.zone_here) == ("Asia/Tokyo", "Europe/Berlin")


async def test_its_language_is_the_players_choice_or_else_the_one_they_asked_in(
    services, reminders
):
    await reminders.ask(ALICE, 16, "tr")
    assert (await reminders.status(ALICE.id, ALICE.server)).language == "tr"
    await player_store.set_language(services.db, ALICE.id, "fr")
    assert (await reminders.status(ALICE.id, ALICE.server)).language == "fr"


async def test_its_button_plays_as_a_member_of_the_server_only_if_the_player_is_one(
    services, reminders
):
    members = services.get(Members)
    await reminders.ask(ALICE, 16)
    in_dm = replace(ALICE, name="global name", server=None)
    assert await members.as_member_of(SERVER, in_dm) == replace(ALICE, from_dm=True)
    assert await members.as_member_of(OTHER_SERVER, in_dm) == in_dm
    assert await members.as_member_of(0, in_dm) == in_dm


async def test_a_new_hour_keeps_the_dm_channel(services, reminders):
    assert await reminders.ask(ALICE, 16)
    await reminder.set_channel(services.db, ALICE.id, 55)
    assert not await reminders.ask(ALICE, 17)
    assert (await reminders.status(ALICE.id, ALICE.server)).reminder.channel == 55


async def test_when_the_bot_has_left_one_notice_takes_its_place(services, reminders):
    await reminders.ask(ALICE, 16)
    await services.get(Departures).removed(SERVER)
    assert (await reminders.status(ALICE.id, ALICE.server)).reminder.stopped is StopReason.BOT_LEFT
    for _ in range(2):
        assert await reminded_on(services, days=1, hours=1) == []
    assert await services.queued(STOP_NOTICES) == [(ALICE.id, TODAY + 1)]
    assert await reminders.untold_stop(ALICE.id) is StopReason.BOT_LEFT


async def test_it_goes_on_if_the_bot_is_back_before_its_hour(services, reminders):
    await reminders.ask(ALICE, 16)
    await services.get(Departures).removed(SERVER)
    await services.get(Departures).returned(SERVER)
    assert await reminded_on(services, hours=1) == [0]


async def test_a_player_is_told_of_a_stop_only_once(services, reminders):
    await reminders.ask(ALICE, 16)
    await reminders.on_failure(outbox_item(ALICE.id), DeliveryFailure.NO_SHARED_SERVER)
    assert [await reminder.mark_told(services.db, ALICE.id) for _ in range(2)] == [
        True,
        False,
    ]
    assert await reminders.untold_stop(ALICE.id) is None


async def test_whether_its_hour_has_come_is_judged_in_the_servers_zone(services, reminders):
    await services.configure(SERVER, zone="Los Angeles")  # 07:00 there, and 15:00 in UTC
    await reminders.ask(ALICE, 9)
    assert await reminded_on(services, hours=2) == [0]


async def test_each_reminder_goes_by_its_own_servers_zone(services, reminders):
    await services.configure(SERVER, zone="Los Angeles")
    await reminders.ask(ALICE, 12)
    await reminders.ask(player(2, OTHER_SERVER), 20)
    assert await reminded_on(services, hours=1) == []


async def test_it_is_offered_only_to_a_player_who_has_none(reminders):
    await reminders.ask(ALICE, 16)
    assert not await reminders.should_offer(ALICE.id, game=1)
    assert await reminders.should_offer(player(2).id, game=2)


async def test_moving_its_hour_sends_no_second_one_that_day(services, reminders, clock):
    for hour in (16, 17, 18):
        await reminders.ask(ALICE, hour)
        clock.advance(hours=1)
        await services.run(REMINDING)
    sql = "SELECT part, version FROM outbox WHERE topic = $1"
    assert [tuple(row) for row in await services.db.read(sql, REMINDERS.name)] == [(TODAY, 1)]


async def test_an_hour_that_had_passed_can_be_moved_to_later_today(services, reminders, clock):
    for hour in (9, 16):
        await reminders.ask(ALICE, hour)
    clock.advance(hours=1)
    await services.run(REMINDING)
    assert await services.queued(REMINDERS) == [(ALICE.id, TODAY)]


async def test_none_comes_for_a_try_that_was_spent_before_a_deletion(
    services, reminders, clock, known_dailies
):
    await services.daily(ALICE)
    await services.erasure.erase(ALICE.id)
    await reminders.ask(ALICE, 16)
    clock.advance(hours=1)
    await services.run(REMINDING)
    assert await services.queued(REMINDERS) == [] and not await reminders.wanted(ALICE.id, TODAY)
