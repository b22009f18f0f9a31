from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.cli.assembly import tables
from bot.config.model import Config
from bot.features.admin.model import Changes
from bot.features.daily import store as dailies
from bot.features.daily.service.streaks import Streaks, count
from bot.game import days
from bot.game.model import Server
from bot.platform import installation
from bot.platform.database import transfer
from bot.platform.database.connect import open_database
from tests.support.clock import TODAY
from tests.support.players import ALICE, OTHER_SERVER, SERVER, play_daily, player
from tests.support.seeding import add_result
from tests.support.services import Services

ZONES = ("America/New_York", "Europe/London", "Australia/Lord_Howe")


async def streak(services, who=ALICE):
    return (await services.records.stats(who, who.id)).streak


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
    assert count(set(played), dict.fromkeys(excused, False), today=10) == expected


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
    services, db, clock, zones, hour, known_dailies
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


@pytest.mark.parametrize(
    ("missed", "current"),
    [([5, 6, 7], 47), ([5, 6, 7, 8], 42), ([5, 34], 16), ([5, 35], 48), ([5, 20, 40], 29)],
)
def test_a_zones_excuse_serves_once_in_30_days(missed, current):
    assert (
        count(set(range(1, 51)) - set(missed), dict.fromkeys(missed, True), 50).current == current
    )


async def test_flipping_a_zone_every_day_does_not_freeze_a_streak(services, db, clock):
    await add_result(db, ALICE, TODAY, 10)
    seen = []
    for _ in range(6):
        for zone in ("Pago Pago", "Kiritimati", "UTC"):
            await services.admin.change(SERVER, Changes(zone=zone))
        await stay_up(services, clock, 24)
        seen.append((await streak(services)).current)
    assert seen[:2] == [1, 1] and seen[-1] == 0


@pytest.mark.parametrize(
    ("zone", "excused"), [("UTC", []), ("UTC-3", []), ("UTC+3", [0]), ("UTC+10", [0, 1])]
)
async def test_only_the_dates_that_a_change_cut_short_are_excused(services, db, zone, excused):
    await services.admin.change(SERVER, Changes(zone="Abidjan"))
    await services.admin.change(SERVER, Changes(zone=zone))
    assert await dailies.excused_days(db, SERVER) == {TODAY + n: True for n in excused}
    await add_result(db, player(5, OTHER_SERVER), TODAY - 1, 10)
    assert (await dailies.zones_and_excuses(db, player(5).id)) == ({"UTC"}, {})


async def test_a_servers_streak_passes_excused_dates_and_outages_and_no_others(services, db, clock):
    await services.admin.change(SERVER, Changes(zone="UTC+3"))
    for day in (-3, -1, 1, 3):
        await add_result(db, ALICE, TODAY + day, 10)
    await stay_up(services, clock, 24)
    clock.advance(days=2)
    await stay_up(services, clock, 1)
    assert await services.parts[Streaks].of_server(Server(SERVER), TODAY + 3) == 3


async def test_restoring_last_nights_backup_breaks_no_streak(
    services, db, helper, clock, tmp_path, known_dailies
):
    await play_daily(services, db, ALICE)
    await stay_up(services, clock, 10)
    await transfer.back_up(db, tables(), tmp_path / "night.db", clock.now)
    clock.advance(hours=32)
    async with open_database(str(tmp_path / "night.db")) as restored:
        services = Services(restored, helper, clock, Config())
        await installation.note_restore(restored, int(clock.now.timestamp()))
        await stay_up(services, clock, 24)
        await play_daily(services, restored, ALICE)
        assert await streak(services) == (2, 2)
        await stay_up(services, clock, 48)
        await installation.note_restore(restored, int(clock.now.timestamp()))
        assert await streak(services) == (0, 2)
