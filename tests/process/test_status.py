"""What a host can see of the bot."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pytest

from bot.features.server.daily_post.model import POSTS
from bot.platform import outbox
from bot.platform.database.connect import open_database
from tests.support.postgres import free_port
from tests.support.process import health, stored
from tests.support.released import released_database


async def status(host, **settings):
    code, output = await host.finish("status", "--json", token="", **settings)
    return code, json.loads(output)


async def connected(host, **settings):
    bot = await host.run(**settings)
    database = settings.get("database", host.database)
    await stored(database, "SELECT 1 FROM shards WHERE connected = 1", bool)
    return bot


async def test_it_counts_what_is_going_on_and_knows_of_a_kill_at_once(host, discord, location):
    bot = await connected(host, database=location, backup_dir="copies")
    await bot.logged("Backed up")
    for user, command in ((1, "escalator"), (1, "escalator-daily"), (2, "escalator")):
        await discord.slash(user, command)
    code, found = await status(host, database=location, backup_dir="copies")
    counts = {name: found[name] for name in ("servers", "players_today", "games", "stuck")}
    assert (code, counts) == (0, {"servers": 1, "players_today": 2, "games": 3, "stuck": []})
    assert Path(found["last_backup"]["path"]).match("copies/escalator-daily-*")
    await bot.kill()
    code, output = await host.finish("status", database=location)
    assert code == 1 and "Not running. It was last up at" in output


async def test_doctor_tells_a_running_bot_from_a_killed_one(host):
    bot = await connected(host)
    assert re.search("ok +bot: Running", (await host.finish("doctor"))[1])
    await bot.kill()
    assert re.search("note +bot: Not running", (await host.finish("doctor"))[1])


async def test_a_bot_that_waits_for_the_network_is_down_and_then_comes_up(host, discord):
    await (await connected(host)).kill()
    discord.fail("GET /gateway$", 503, times=999)
    bot = await host.spawn("run")
    await bot.logged("Waiting for the network")
    code, found = await status(host)
    assert (code, found["running"], found["connected"]) == (1, True, False)
    discord.faults.clear()
    await bot.logged("Ready as")


async def test_run_waits_when_nothing_is_listening(host, discord):
    discord.api_url = f"http://127.0.0.1:{free_port()}/api/v10"
    bot = await host.spawn("run")
    await bot.logged("Waiting for the network")
    assert await bot.stop() == 0


async def test_a_queue_that_is_not_draining_fails_health_and_is_named(host, discord, sqlite_path):
    await connected(host, metrics_port=(port := free_port()))
    long_ago = int((datetime.now(UTC) - timedelta(minutes=3)).timestamp() * 1000)
    async with open_database(str(sqlite_path)) as db, db.transaction() as tx:
        await outbox.enqueue(tx, POSTS, 5, server=5)
        await tx.write("UPDATE outbox SET waiting_since = $1, due_at = $1 + 900000", long_ago)
    code, text = await health(port)
    assert code == 503 and "posts are not getting through" in text
    assert "A daily post is not getting through" in (await status(host))[1]["stuck"][0]


@pytest.mark.parametrize("release", [None, "1.0"])
async def test_it_explains_a_missing_or_older_database_and_changes_nothing(host, tmp_path, release):
    path = released_database(tmp_path, release) if release else tmp_path / "none.db"
    before = path.exists() and path.read_bytes()
    code, found = await status(host, database=path)
    assert code == 1 and ("is upgraded when" if release else "no database at") in found["stuck"][0]
    assert (path.exists() and path.read_bytes()) == before


async def test_daily_backups_are_on_unless_turned_off(host, tmp_path):
    bot = await host.run(daily_backups="off")
    await bot.logged("Ready as")
    await bot.stop()
    assert not any(tmp_path.glob("backups/*.db"))
    await (await host.run()).logged(f"Backed up to {tmp_path / 'backups'}")


async def test_an_ignored_database_url_is_warned_of_and_not_quoted(host, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://u:s3cret@127.0.0.1:1/x")
    for output in ((await host.run()).log, (await host.finish("doctor"))[1]):
        assert "DATABASE_URL is set but ignored" in output and "s3cret" not in output


@pytest.mark.parametrize("command", ["doctor", "backup", "status"])
async def test_a_name_that_the_code_page_lacks_is_escaped(host, tmp_path, monkeypatch, command):
    await (await host.run(database="Łukasz/e.db")).logged("Backed up")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1251")
    host.may_fork = False  # Python reads that only as it starts
    _, output = await host.finish(command, database="Łukasz/e.db", backup_dir="Łukasz/backups")
    assert "\\u0141ukasz" in output


async def test_doctor_only_reads_a_live_database(host):
    await (bot := await connected(host)).logged("Backed up")
    process = psutil.Process(bot.pid)
    process.suspend()
    try:
        files = [Path(host.database), Path(f"{host.database}-wal")]
        before = [file.read_bytes() for file in files]
        assert "is sound" in (await host.finish("doctor"))[1]
        assert [file.read_bytes() for file in files] == before
    finally:
        process.resume()
