import random
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.config.model import Config
from bot.features.daily import store as daily_store
from bot.features.daily.service.streaks import Streaks, count_streak
from bot.features.standings.model import Tab
from bot.game import days
from bot.game.model import Server
from bot.game.store import servers
from bot.platform import installation
from bot.platform.clock import unix_seconds
from bot.platform.database import transfer
from bot.platform.database.connect import open_database
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, give_up, play_daily, player
from tests.support.seeding import add_result
from tests.support.services import NamedServices

ZONES = ("America/New_York", "Europe/London", "Australia/Lord_Howe")


async def streak(services, who=ALICE):
    """The current one, and the longest."""
    found = (await services.stats(who)).streak
    return found.current, found.longest


async def stay_up(services, clock, hours):
    for _ in range(hours):
        clock.advance(hours=1)
        await services.mark_up()


@pytest.mark.parametrize(
    ("calendar", "expected"),
    [
        (".", (0, 0)),
        ("x.x", (2, 2)),
        ("x.x.x.x", (4, 4)),
        ("xxx..x", (1, 3)),
        ("xx..", (2, 2)),  # today is still to be played
        ("xx...", (0, 2)),
        ("xxeex", (3, 3)),
        ("xx.e.x", (3, 3)),
        ("xxe..x", (1, 2)),
    ],
)
def test_a_streak_ends_when_two_dates_in_a_row_are_missed(calendar, expected):
    """The last date is today. An x was played, and an e is excused."""
    played, excused = ({day for day, each in enumerate(calendar) if each == mark} for mark in "xe")
    found = count_streak(played, excused, today=len(calendar) - 1)
    assert (found.current, found.longest) == expected


def test_a_try_at_a_date_that_is_still_tomorrow_here_counts():
    assert count_streak({10, 11}, set(), today=10).current == 2


@pytest.mark.parametrize("home", ["America/Los_Angeles", "Asia/Tokyo", "Pacific/Kiritimati"])
def test_one_visit_in_each_of_ones_own_days_keeps_a_streak_on_a_london_server(home):
    chance = random.Random(1)
    visits = [
        days.begins(day, home) + timedelta(minutes=chance.randrange(23 * 60)) for day in range(365)
    ]
    played = {days.today(visit, "Europe/London") for visit in visits}
    assert len(played) < 330  # so dates were skipped
    assert count_streak(played, set(), max(played)).current == len(played)


async def test_the_second_date_missed_ends_a_streak(services, db, clock):
    await services.mark_up()
    await play_daily(services, db, ALICE)
    await stay_up(services, clock, 48)
    assert await streak(services) == (1, 1)
    await stay_up(services, clock, 24)
    assert await streak(services) == (0, 1)


@pytest.mark.parametrize(("hours_down", "expected"), [(26, (2, 2)), (23, (1, 1))])
async def test_only_a_date_that_the_bot_missed_whole_is_excused(
    services, db, clock, hours_down, expected
):
    await services.configure(SERVER, zone="America/New_York")
    clock.now = datetime(2026, 3, 4, 23, tzinfo=ZoneInfo("America/New_York")).astimezone(UTC)
    await services.mark_up()
    await play_daily(services, db, ALICE)
    clock.advance(hours=hours_down - 1)
    await stay_up(services, clock, 5 + 24)
    await play_daily(services, db, ALICE)
    assert await streak(services) == expected


@pytest.mark.parametrize("hour", [1, 10, 11, 23])
@pytest.mark.parametrize("zones", [("Pago Pago", "Auckland"), ("Kiritimati", "Pago Pago")])
async def test_changing_zone_gives_no_second_try_and_breaks_no_streak(
    services, db, clock, zones, hour, known_dailies
):
    clock.now = clock.now.replace(hour=hour)
    await services.configure(SERVER, zone=zones[0])
    await services.mark_up()
    first = await play_daily(services, db, ALICE)
    await stay_up(services, clock, 24)
    await services.configure(SERVER, zone=zones[1])
    games = {first.day: first.game}
    for _ in range(3):
        board = await services.daily(ALICE)
        assert games.setdefault(board.day, board.game) == board.game
        assert await streak(services) == (len(games), len(games))
        await stay_up(services, clock, 24)


@pytest.mark.parametrize("month", [3, 10])
async def test_changes_of_summer_time_keep_one_deal_a_date_and_break_no_streak(
    db, worker, clock, seeded_shuffles, month
):
    services = NamedServices(db, worker, clock, Config(week=["shuffle"] * 7))
    people = {zone: player(n, SERVER + n) for n, zone in enumerate(ZONES)}
    for zone, who in people.items():
        await services.configure(who.server, zone=zone)
    # These months hold each zone's changes to and from summer time.
    dates = [date(2026, month, 1) + timedelta(days=n) for n in range(37)]
    visits = sorted(
        (datetime.combine(when, moment, ZoneInfo(zone)).astimezone(UTC), zone, number)
        for number, when in enumerate(dates, days.day_of(dates[0]))
        for zone in ZONES
        for moment in (time(0, 0), time(23, 59, 59))
    )
    sights = {}
    for clock.now, zone, number in visits:
        await services.mark_up()
        board = await services.daily(people[zone])
        assert board.day == number > days.last_closed(clock.now)
        assert sights.setdefault(number, board.sight) == board.sight
        if not board.outcome:
            await give_up(services, people[zone], board)
    assert len(set(sights.values())) == len(await daily_store.days_dealt(db, 999)) == 37
    assert len(await db.read("SELECT game FROM tries")) == 3 * 37
    assert [await streak(services, who) for who in people.values()] == [(37, 37)] * 3


async def test_flipping_a_zone_every_day_does_not_freeze_a_streak(services, db, clock):
    await add_result(db, ALICE, TODAY, 10)
    seen = []
    for _ in range(6):
        for zone in ("Pago Pago", "Kiritimati", "UTC"):
            await services.configure(SERVER, zone=zone)
        await stay_up(services, clock, 24)
        seen.append((await services.stats(ALICE)).streak.current)
    assert seen == [1, 1, 0, 0, 0, 0]


async def test_a_servers_streak_passes_one_missed_date_an_excused_one_and_an_outage(
    services, db, clock
):
    await daily_store.EXCUSED_DAYS.insert(db, server=SERVER, day=TODAY)
    for day in (-7, -4, -2, 1, 4):
        await add_result(db, player(day % 2), TODAY + day, 10)
    await stay_up(services, clock, 24)
    clock.advance(days=2)
    await stay_up(services, clock, 1)
    assert await services.get(Streaks).of_server(Server(id=SERVER), TODAY + 4, {}) == 4


async def test_restoring_last_nights_backup_breaks_no_streak(
    services, db, worker, clock, tmp_path, known_dailies
):
    await play_daily(services, db, ALICE)
    await stay_up(services, clock, 10)
    await transfer.back_up(db, tmp_path / "night.db", clock.now)
    clock.advance(hours=32 + 24)
    async with open_database(str(tmp_path / "night.db")) as restored:
        services = NamedServices(restored, worker, clock, Config())
        await installation.note_restore(restored, int(clock.now.timestamp()))
        await stay_up(services, clock, 24)
        await play_daily(services, restored, ALICE)
        assert await streak(services) == (2, 2)
        await stay_up(services, clock, 72)
        await installation.note_restore(restored, int(clock.now.timestamp()))
        assert await streak(services) == (0, 2)


async def test_the_longest_streak_need_not_be_the_latest(services, db):
    for day in (-9, -8, -7, -1, 0):
        await add_result(db, ALICE, TODAY + day, 10)
    assert await streak(services) == (2, 3)


async def test_a_streak_holds_until_the_day_has_ended_on_every_server_of_the_players(
    services, db, clock
):
    await services.configure(OTHER_SERVER, zone="Los Angeles")
    await add_result(db, ALICE, TODAY - 2, 10)
    clock.advance(hours=10)  # tomorrow in UTC, and still today in Los Angeles
    assert await streak(services) == (0, 1)
    assert await streak(services, replace(ALICE, server=OTHER_SERVER)) == (1, 1)
    await services.leaderboards.leaderboard(replace(ALICE, server=OTHER_SERVER), Tab.TODAY)
    assert await streak(services) == (1, 1)


async def test_every_date_that_was_excused_stays_so(services, db):
    for day in range(-12, 1):
        if day in (-10, -9, -8, -7, -3, -2):
            await daily_store.EXCUSED_DAYS.insert(db, server=SERVER, day=TODAY + day)
        else:
            await add_result(db, ALICE, TODAY + day, 10)
    assert await streak(services) == (7, 7)


async def test_a_streak_as_it_stood_on_a_date_has_no_later_one(services, db):
    for day in (-5, -4, -2, -1, 0):
        await add_result(db, ALICE, TODAY + day, 10)
    assert (await services.get(Streaks).of_player(ALICE.id, SERVER, on=TODAY - 2)).current == 3


async def test_an_outage_does_not_excuse_the_date_on_which_it_began(services, db, clock):
    await services.mark_up()
    await play_daily(services, db, ALICE)
    await stay_up(services, clock, 48)
    clock.advance(hours=20)
    await services.mark_up()
    assert await streak(services) == (0, 1)


@pytest.mark.parametrize(("days_since", "expected"), [(2, (1, 1)), (3, (0, 1))])
async def test_a_restore_excuses_only_the_dates_that_it_lost(
    services, db, clock, days_since, expected
):
    await play_daily(services, db, ALICE)
    await db.write(installation.MARK_AS_BACKUP, str(unix_seconds(clock) + 86400))
    clock.advance(days=2)
    await installation.note_restore(db, unix_seconds(clock))
    clock.advance(days=days_since)
    assert await streak(services) == expected


async def test_a_restore_mends_no_streak_that_had_ended_before_its_backup(services, db, clock):
    for day in (TODAY - 3, TODAY):
        await add_result(db, ALICE, day, 10)
    await db.write(installation.MARK_AS_BACKUP, str(unix_seconds(clock)))
    await installation.note_restore(db, unix_seconds(clock) + 60)
    assert await streak(services) == (1, 1)


async def test_a_servers_streak_is_over_if_nobody_played_its_last_two_dates(services, db):
    await add_result(db, ALICE, TODAY - 2, 10)
    server = await servers.load(db, SERVER)
    found = [await services.get(Streaks).of_server(server, TODAY - ago, {}) for ago in (2, 1, 0)]
    assert found == [1, 1, 0]


async def test_another_players_days_do_not_count(services, db):
    await add_result(db, ALICE, TODAY, 10)
    await add_result(db, BOB, TODAY - 1, 10)
    assert await streak(services) == (1, 1)


async def test_another_servers_excuses_and_zone_serve_only_its_own_players(services, db):
    await add_result(db, ALICE, TODAY - 3, 10)
    await add_result(db, player(2, OTHER_SERVER), TODAY - 3, 10)
    await daily_store.EXCUSED_DAYS.insert(db, server=OTHER_SERVER, day=TODAY - 1)
    services.clock.now = services.clock.now.replace(hour=1)
    await servers.save(db, Server(id=OTHER_SERVER, zone="America/Los_Angeles"))
    assert await streak(services) == (0, 1)
    assert await services.get(Streaks).of_server(await servers.load(db, SERVER), TODAY - 1, {}) == 0
