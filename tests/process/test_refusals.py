"""The bot never starts on the wrong data."""

import os
import re
import shutil
import subprocess

import pytest

from bot.platform.database import shard_lock
from bot.platform.database.connect import holding_shards
from bot.platform.database.instance_lock import AlreadyRunning
from tests.support.process import stored, until
from tests.support.stand_in import BANNED


async def refused(host, **settings):
    """The message, which a restart must get too."""
    logins = len(host.discord.logins)
    for _ in range(2):
        status, output = await host.finish("run", **settings)
        assert status == 78 and len(host.discord.logins) == logins, output
    return output


async def run_once(host, **settings):
    bot = await host.run(**settings)
    await host.discord.slash(1)
    await bot.logged("Backed up")
    assert await bot.stop() == 0
    return bot


def code_in(message):
    return re.search(r"ESCALATOR_START_AFRESH=(\d+)", message)[1]


async def test_a_true_first_run_needs_no_step(host, location, sqlite_path):
    sqlite_path.unlink()
    for announced in (1, 0):
        bot = await run_once(host, database=location, backup_dir=f"backups{announced}")
        assert len(bot.lines("is a new, empty database")) == announced


@pytest.mark.parametrize("lose", [os.unlink, lambda path: path.write_bytes(b"")])
async def test_a_lost_database_is_refused_until_its_backup_is_restored(host, sqlite_path, lose):
    await run_once(host)
    host.discord.commands.clear()
    lose(sqlite_path)
    backup = re.search(r"restore (.+\.db)", await refused(host))[1]
    status, output = await host.finish("doctor")
    assert status == 1 and backup in output
    assert (await host.finish("restore", backup))[0] == 0
    await host.run()


async def test_a_new_database_is_refused_while_discord_has_our_commands(host, location, tmp_path):
    await run_once(host, database="old/escalator.db")
    (tmp_path / "escalator.db").unlink()
    assert "Discord has its commands" in await refused(host, database=location)
    assert not (tmp_path / "escalator.db").exists() and not (tmp_path / "backups").exists()


async def test_starting_afresh_works_once_and_spares_the_backups(host, sqlite_path, tmp_path):
    await run_once(host)
    (earlier,) = (tmp_path / "backups").glob("*.db")
    sqlite_path.unlink()
    code = code_in(await refused(host))
    await run_once(host, start_afresh=code)
    await (await host.run(start_afresh=code)).stop()
    assert earlier.exists() and await stored(sqlite_path, "SELECT COUNT(*) FROM games") == [(1,)]
    sqlite_path.unlink()
    shutil.rmtree(tmp_path / "backups")
    message = await refused(host, start_afresh=code)
    assert "used up" in message and code_in(message) != code


def with_mount(host, source, target):
    if not shutil.which("unshare") or subprocess.call(["unshare", "-rm", "true"]):
        pytest.skip("mounting needs a mount namespace")
    mount = f'mount --bind "{source}" "{target}" && exec "$@"'
    host.program = ("unshare", "-rm", "sh", "-c", mount, "sh", *host.program)


async def test_a_database_mounted_without_its_folder_is_refused(host, tmp_path):
    (tmp_path / "in side.db").touch()
    with_mount(host, "escalator.db", "in side.db")
    assert "Mount the folder" in await refused(host, database="in side.db")


async def test_in_the_image_the_databases_own_folder_must_be_mounted(host, tmp_path):
    (volume := tmp_path / "data").mkdir()
    assert "data is not mounted" in await refused(host, database="data/e.db", volume=volume)
    assert list(volume.iterdir()) == []
    with_mount(host, "data", "data")
    assert "is not mounted" in await refused(host, database="elsewhere/e.db", volume=volume)
    await host.run(database="data/deeper/e.db", volume=volume)


@pytest.mark.posix
async def test_a_second_bot_on_the_same_file_and_shard_is_refused(host, discord, tmp_path):
    first = await host.run(shard_count=2, shard_ids=0)
    (tmp_path / "link.db").symlink_to(host.database)
    status, output = await host.finish("run", database="link.db")
    assert status == 78 and "already running" in output and len(discord.logins) == 1
    await host.run(shard_count=2, shard_ids=1)
    await first.kill()
    await host.run(shard_count=2, shard_ids=0)


async def test_a_lock_that_cannot_be_taken_is_refused(host, tmp_path):
    (tmp_path / "escalator.db.0.lock").mkdir()
    assert "Cannot take the lock" in await refused(host)


@pytest.mark.posix
async def test_what_root_restores_belongs_to_the_databases_owner(host, sqlite_path, tmp_path):
    assert (await host.finish("backup", "copy.db"))[0] == 0
    owner = os.geteuid() or 10001
    os.chown(sqlite_path, owner, -1)
    assert (await host.finish("restore", "copy.db"))[0] == 0
    files = list(tmp_path.glob("escalator*"))
    assert len(files) > 2 and {file.stat().st_uid for file in files} == {owner}


@pytest.mark.posix
async def test_a_folder_that_root_makes_for_a_restore_belongs_to_the_backups_owner(host, tmp_path):
    assert (await host.finish("backup", "copy.db"))[0] == 0
    owner = os.geteuid() or 10001
    os.chown(tmp_path / "copy.db", owner, -1)
    restoring = ("restore", "copy.db", "--without-journal")
    assert (await host.finish(*restoring, database="new/data/e.db"))[0] == 0
    assert {(tmp_path / made).stat().st_uid for made in ("new", "new/data/e.db")} == {owner}


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_a_newcomer_on_postgres_waits_and_then_takes_over(
    host, discord, postgres_url, ending
):
    first = await host.run(database=postgres_url)
    second = await host.spawn("run", database=postgres_url)
    await second.logged("Waiting up to 60 s")
    assert len(discord.logins) == 1
    await getattr(first, ending)()
    await until(lambda: len(discord.logins) == 2)
    assert (await discord.slash(1)).live


@pytest.mark.parametrize(("count", "ids"), [(2, [1]), (3, [2]), (None, None)])
async def test_a_shard_that_stays_taken_is_refused_unmigrated(
    postgres_url, monkeypatch, count, ids
):
    monkeypatch.setattr(shard_lock, "WAIT_SECONDS", 0.1)
    async with holding_shards(postgres_url, 2, [1], print):
        with pytest.raises(AlreadyRunning, match="Stop that one first"):
            async with holding_shards(postgres_url, count, ids, print):
                pass
        async with holding_shards(postgres_url, 2, [0], print):
            assert not await stored(
                postgres_url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'"
            )


@pytest.mark.parametrize("route", ["GET /gateway$", "GET /users/@me", "GET /gateway/bot"])
async def test_a_ban_at_start_is_waited_out(host, discord, route):
    discord.fail(route, 429, BANNED)
    bot = await host.run()
    assert len(bot.lines("Waiting 1 s before trying again")) == 1
    assert (await discord.slash(1)).live
