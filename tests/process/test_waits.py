"""One part stops answering, and the rest goes on and says so."""

import asyncio
import os
import signal
from contextlib import contextmanager

import psutil
import pytest

from tests.support import postgres
from tests.support.lines import NORMAL, losing_line
from tests.support.postgres import free_port
from tests.support.process import health, stored, until
from tests.support.stand_in import answer


async def healthy(port):
    async with asyncio.timeout(60):
        while (await health(port))[0] != 200:
            await asyncio.sleep(0.1)


@contextmanager
def frozen(processes):
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


@pytest.mark.long
async def test_a_stopped_worker_delays_no_move_and_is_replaced(host, discord):
    bot = await host.run(metrics_port=(port := free_port()))
    await healthy(port)
    daily, board = (
        await discord.slash(1, "escalator-daily"),
        await discord.slash(2, deal=str(NORMAL)),
    )
    (worker,) = psutil.Process(bot.pid).children()
    worker.suspend()
    while daily.live:
        daily = await discord.press(1, daily, daily.moves[-1])
    assert "game lost" in (await discord.play(2, board, losing_line(NORMAL))).text
    assert worker.status() == psutil.STATUS_STOPPED
    hint = await discord.tap(3, await discord.slash(3), "Hint")
    assert await health(port) == (503, "the worker process is not answering\n")
    assert (await answer(hint)).green and len(discord.filled_in) == 1
    await healthy(port)
    psutil.Process(bot.pid).children()[-1].suspend()
    await discord.tap(4, await discord.slash(4), "Hint")
    assert await bot.stop() == 0 and len(bot.lines("being replaced")) == 1


@pytest.mark.skipif(not postgres.binaries(), reason="stopping PostgreSQL needs its programs")
async def test_a_silent_postgres_gets_every_press_an_answer(host, discord, postgres_url):
    with postgres.own_cluster() as cluster:
        bot = await host.run(database=cluster.url, metrics_port=(port := free_port()))
        await bot.logged("emoji are complete")
        await discord.set_auto_draw(1, on=False)
        boards = {user: await discord.slash(user) for user in range(1, 13)}
        server = psutil.Process(
            int((cluster.folder / "data/postmaster.pid").read_text().split()[0])
        )
        with frozen([server, *server.children()]):
            taps = [await discord.tap(user, board, "Draw") for user, board in boards.items()]
            replies = await asyncio.gather(*map(answer, taps))
            for reply in (
                await discord.press(1, boards[1], "Hint"),
                await discord.slash(1, "escalator-daily"),
            ):
                assert "unavailable" in reply.text and "move" not in reply.text
            assert "Rules" in (await discord.slash(1, "escalator-help")).labels
            assert await health(port) == (503, "the database is unavailable\n")
        await healthy(port)
        revisions = dict(await stored(cluster.url, "SELECT player, revision FROM games"))
        for user, reply in zip(boards, replies, strict=True):
            surely_unsaved = "move was not saved" in reply.text and revisions[user] == 0
            assert surely_unsaved or "may or may not have been saved" in reply.text
        assert (await discord.press(1, boards[1], "Draw")).stock == 22
        with frozen([server, *server.children()]):
            assert await bot.stop() == 0
    assert len(bot.lines("no answer in time")) == 1


@pytest.mark.linux
async def test_health_fails_on_a_full_disk(host, discord, sqlite_path):
    bot = await host.run(metrics_port=(port := free_port()), daily_backups=False)
    await healthy(port)
    full = sqlite_path.with_name("escalator.db-wal").stat().st_size
    psutil.Process(bot.pid).rlimit(psutil.RLIMIT_FSIZE, (full, -1))
    assert await health(port) == (503, "the database is unavailable\n")


async def test_health_waits_for_every_shard(host, discord):
    discord.shards = 2
    await host.run(metrics_port=(port := free_port()))
    await discord.slash(1)
    status, text = await health(port)
    assert (status, "every shard" in text) == (503, True) or len(discord.logins) == 2
    await healthy(port)
    assert len(discord.logins) == 2


async def test_a_burst_of_commands_is_deferred_and_dealt_while_moves_go_on(host, discord):
    bot = await host.run()
    board = await discord.slash(1)
    burst = asyncio.gather(*(discord.slash(user, "escalator-daily") for user in range(100, 500)))
    await until(lambda: discord.filled_in)
    assert (await discord.press(1, board, "Draw")).stock == 22
    assert all(daily.live and daily.private for daily in await burst)
    assert not discord.followups and "unavailable" not in bot.log


@pytest.mark.linux
async def test_sighup_stops_it_cleanly(host, discord):
    # Whoever runs the tests may be under nohup, which the bot would honour.
    host.program = ("env", "--default-signal=HUP", *host.program)
    bot = await host.run()
    await discord.press(1, await discord.slash(1), "Hint")
    os.killpg(bot.pid, signal.SIGHUP)
    assert await bot.exited() == 0 and bot.log.endswith("Stopped\n")
