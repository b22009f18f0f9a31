from dataclasses import replace
from datetime import timedelta

import pytest

from bot.cli.status import read_status
from bot.config.model import Config
from bot.platform import installation, shards, timers
from bot.platform.clock import unix_seconds
from bot.platform.database import transfer
from tests.support.players import ALICE, BOB, player
from tests.support.puzzling import attempt


@pytest.fixture
def read(db, clock, tmp_path, monkeypatch):
    async def in_use():
        return True

    monkeypatch.setattr(db, "is_in_use", in_use)  # tests/process has the real lock
    return lambda: read_status(Config(backup_dir=str(tmp_path)), db, clock())


async def test_players_are_counted_from_midnight_and_from_monday(services, clock, read):
    wednesday = clock.now.replace(hour=0, minute=0, second=0)
    monday = wednesday - timedelta(days=2)
    second = timedelta(seconds=1)
    for number, moment in enumerate((monday - second, monday, wednesday - second, wednesday), 1):
        clock.now = moment
        await services.deal(player(number))
    status = await read()
    assert (status.players_today, status.players_this_week, status.games) == (1, 3, 4)


async def test_a_move_in_an_old_game_counts_as_playing(services, clock, read):
    board = await services.deal(ALICE)
    await services.deal(BOB)
    clock.advance(days=1)
    await services.play.move(ALICE, board.game, board.revision, 7)
    assert (await read()).players_today == 1


async def test_a_shard_that_has_gone_silent_is_named(db, clock, read):
    now = unix_seconds(clock)
    first = shards.ShardReport(shard=0, shard_count=2, seen_at=now, connected=True, servers=3)
    await shards.report(db, [first, replace(first, shard=1, seen_at=now - 59)])
    assert (await read()).is_up
    clock.advance(seconds=1)
    status = await read()
    assert (status.is_up, status.servers, status.stuck) == (False, 6, ["Shard 1 is not connected."])


async def test_reports_from_another_number_of_shards_are_forgotten(db, clock, read):
    now = unix_seconds(clock)
    old = shards.ShardReport(shard=1, shard_count=2, seen_at=now, connected=True, servers=3)
    await shards.report(db, [old])
    await shards.report(db, [replace(old, shard=0, shard_count=1, servers=5)])
    assert (await read()).servers == 5


async def test_a_rated_puzzle_counts_as_playing_on_its_own_day(services, clock, read):
    await attempt(services, await services.puzzles.rated(ALICE))
    assert (await read()).players_today == 1
    clock.advance(days=1)
    assert (await read()).players_today == 0


async def test_a_job_that_fails_for_a_quarter_of_an_hour_is_reported_until_it_succeeds(
    services, db, clock, read, caplog
):
    broken = {1, 2}

    async def work(server):
        if server in broken:
            raise KeyError(server)

    async def reported():
        await services.run("weed")
        problems = await services.health.problems()
        return (await read()).stuck, [each for each in problems if "weed" in each]

    services.bot.dispatcher.add_job("weed", work)
    await timers.schedule(db, "weed", dict.fromkeys((1, 2, 3)))
    assert await reported() == ([], [])
    clock.advance(minutes=14)
    assert await reported() == ([], [])
    clock.advance(minutes=1)
    line = "Could not weed on 2 server(s) since 2026-03-04 15:00 UTC: KeyError"
    assert await reported() == ([line], ["could not weed"])
    broken.clear()
    clock.advance(minutes=5)
    assert await reported() == ([], [])
    caplog.clear()


async def test_what_only_the_host_can_mend_is_reported_at_once(services, read):
    async def work():
        raise PermissionError(13, "Permission denied", "backups")

    services.bot.dispatcher.add("back up", work)
    await services.run("back up")
    (line,) = (await read()).stuck
    assert line == "Could not back up since 2026-03-04 15:00 UTC: Permission denied: backups"


async def test_the_last_backup_is_the_latest(db, clock, read, tmp_path):
    await installation.give_id(db)
    for name in ("b", "a"):
        clock.advance(days=1)
        await transfer.back_up(db, tmp_path / f"escalator-{name}.db", clock())
    assert (await read()).last_backup.path.name == "escalator-a.db"
