from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.config.model import Config
from bot.features.admin.model import Changes
from bot.features.daily import store as dailies
from bot.features.daily.service.streaks import count
from bot.game import days
from tests.support.players import ALICE, SERVER, play_daily, player
from tests.support.services import Services

ZONES = ("America/New_York", "Europe/London", "Australia/Lord_Howe")


async def streak(services, who=ALICE):
    return (await services.standings.stats(who, who.id)).streak


async def stay_up(services, clock, hours):
    for _ in range(hours):
        clock.advance(hours=1)
        await services.mark_up()


@pytest.mark.parametrize(
    ("played", "excused", "expected"),
    [
        ([], [], (0, 0)),
        ([8, 9], [], (2, 2)),
        ([7, 8], [], (0, 2)),
        ([1, 2, 3, 9, 10], [], (2, 3)),
        ([6, 7, 10], [8, 9], (3, 3)),
        ([6, 7, 10], [8], (1, 2)),
        ([10, 11], [], (2, 2)),
    ],
)
def test_counting(played, excused, expected):
    assert count(set(played), set(excused), today=10) == expected


async def test_a_date_missed_breaks_a_streak(services, db, clock):
    await services.mark_up()
    await play_daily(services, db, ALICE)
    await stay_up(services, clock, 48)
    assert await streak(services) == (0, 1)


@pytest.mark.parametrize(("hours_down", "expected"), [(26, (2, 2)), (23, (1, 1))])
async def test_only_a_date_that_the_bot_missed_whole_is_excused(
    services, db, clock, hours_down, expected
):
    await services.admin.change(SERVER, Changes(zone="America/New_York"))
    clock.now = datetime(2026, 3, 4, 23, tzinfo=ZoneInfo("America/New_York")).astimezone(UTC)
    await services.mark_up()
    await play_daily(services, db, ALICE)
    clock.advance(hours=hours_down - 1)
    await stay_up(services, clock, 5)
    await play_daily(services, db, ALICE)
    assert await streak(services) == expected


@pytest.mark.parametrize("hour", [1, 10, 11, 23])
@pytest.mark.parametrize("zones", [("Pago Pago", "Kiritimati"), ("Kiritimati", "Pago Pago")])
async def test_changing_zone_gives_no_second_try_and_breaks_no_streak(
    services, db, clock, zones, hour
):
    clock.now = clock.now.replace(hour=hour)
    await services.admin.change(SERVER, Changes(zone=zones[0]))
    await services.mark_up()
    first = await play_daily(services, db, ALICE)
    await stay_up(services, clock, 24)
    await services.admin.change(SERVER, Changes(zone=zones[1]))
    games = {first.day: first.game}
    for _ in range(3):
        board = await services.daily(ALICE)
        assert games.setdefault(board.day, board.game) == board.game
        assert await streak(services) == (len(games), len(games))
        await stay_up(services, clock, 24)


async def test_a_year_in_three_zones_has_one_deal_a_date_and_unbroken_streaks(db, helper, clock):
    services = Services(db, helper, clock, Config(week=["shuffle"] * 7))
    people = {zone: player(n, SERVER + n) for n, zone in enumerate(ZONES)}
    for zone, who in people.items():
        await services.admin.change(who.server, Changes(zone=zone))
    dates = [date(2026, 1, 1) + timedelta(days=n) for n in range(365)]
    visits = sorted(
        (datetime.combine(when, moment, ZoneInfo(zone)).astimezone(UTC), zone, number)
        for number, when in enumerate(dates, 1)
        for zone in ZONES
        for moment in (time(0, 0), time(23, 59, 59))
    )
    sights = {}
    for clock.now, zone, number in visits:
        await services.mark_up()
        board = await services.daily(people[zone])
        assert board.day == number > days.last_closed(clock.now)
        assert sights.setdefault(number, board.sight) == board.sight
    assert len(set(sights.values())) == len(await dailies.days_dealt(db, 999)) == 365
    assert len(await db.read("SELECT game FROM tries")) == 3 * 365
    assert [await streak(services, who) for who in people.values()] == [(365, 365)] * 3
