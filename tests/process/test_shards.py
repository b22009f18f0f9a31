"""Several real processes on one PostgreSQL database."""

import asyncio

import pytest

from tests.support import postgres
from tests.support.backlog import make_posts_due
from tests.support.crowd import Crowd
from tests.support.lines import NORMAL, NORMAL_BEST, best_line
from tests.support.process import until
from tests.support.stand_in import CHANNEL, SERVER, answer


async def start_both(host, url):
    shards = [await host.spawn("run", database=url, shard_count=2, shard_ids=n) for n in (0, 1)]
    await until(lambda: len(host.discord.logins) == 2)
    return shards


def assert_logins_were_spaced(discord):
    (first, one), (second, other) = discord.logins
    assert sorted([one["shard"], other["shard"]]) == [[0, 2], [1, 2]]
    assert second - first >= 5


async def test_one_process_shards_by_itself(host, discord):
    discord.shards = 2
    await host.run()
    await until(lambda: len(discord.logins) == 2)
    assert_logins_were_spaced(discord)
    assert (await discord.press(1, await discord.slash(1), "Draw", shard=1)).stock == 22


async def test_two_processes_do_each_thing_once_and_cover_for_each_other(
    host, discord, postgres_url
):
    await make_posts_due(postgres_url, [SERVER], CHANNEL)
    first, _ = await start_both(host, postgres_url)
    await until(lambda: len(discord.emojis) == 211 and discord.posts)
    assert_logins_were_spaced(discord)

    tries = [discord.slash(1, "escalator-daily", {"shard": shard}) for shard in (0, 1, 0, 1)]
    assert len({board.id_of("Draw") for board in await asyncio.gather(*tries)}) == 1
    await discord.set_auto_draw(1, on=False)
    board, line = await discord.slash(1, deal=str(NORMAL)), best_line(NORMAL)
    for move in map(int, line[:20]):
        taps = [await discord.tap(1, board, move, shard=shard) for shard in (0, 1)]
        board, twin = [await answer(tap) for tap in taps]
        assert board.controls == twin.controls
    await first.kill()
    assert (await discord.play(1, board, line[20:], shard=1)).score == NORMAL_BEST
    assert (discord.count("PUT .*commands"), discord.count("POST .*emojis")) == (1, 211)
    assert len(discord.posts) == 1


@pytest.mark.skipif(not postgres.binaries(), reason="restarting PostgreSQL needs its programs")
async def test_restarting_postgres_under_load_loses_no_answered_move(host, discord, postgres_url):
    # `postgres_url` only decides whether to skip: this test needs a server that it may restart.
    with postgres.own_cluster() as cluster:
        await start_both(host, cluster.url)
        crowd = Crowd(discord, 20, shards=2)
        crowd.start()
        for mode in ("fast", "immediate"):
            await crowd.make(400)
            told = crowd.unsaved
            await asyncio.to_thread(cluster.stop, mode)
            await until(lambda told=told: crowd.unsaved > told)
            await asyncio.to_thread(cluster.start)
        await crowd.make(600)
        await crowd.stop()
        assert await crowd.check(cluster.url) > 0


@pytest.mark.parametrize("ending", ["127.0.0.1:{port}/x", "127.0.0.1:{port}/x?sslmode=no", "/#@x"])
async def test_the_password_is_never_shown(host, ending):
    url = f"postgresql://me:{postgres.PASSWORD}@{ending.format(port=postgres.free_port())}"
    for command in ("run", "doctor", "backup"):
        status, output = await host.finish(command, database=url, log_level="debug")
        assert status and "postgresql://" in output and postgres.PASSWORD not in output
