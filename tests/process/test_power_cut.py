"""What a player was told is on the disk."""

import asyncio
import shutil

import pytest

from tests.support import watched_disk
from tests.support.process import stored
from tests.support.watched_disk import WatchedDisk

pytestmark = pytest.mark.skipif(not watched_disk.AVAILABLE, reason="needs Linux and a C compiler")


async def test_every_answered_start_move_and_ending_outlasts_a_power_cut(
    host, discord, tmp_path, sqlite_path
):
    disk = WatchedDisk(tmp_path, keep_copies=True)
    shutil.copy(sqlite_path, disk.copies)
    bot = await host.on(disk).run()

    async def play(user):
        board = await discord.slash(user, deal="650")
        for _ in range(4):
            board = await discord.press(user, board, "Draw")
        if user % 2:
            await discord.press(user, await discord.press(user, board, "Give up"), "Give up")
        return board

    boards = await asyncio.gather(*map(play, range(1, 11)))
    await bot.kill()
    host.database = str(disk.copies / sqlite_path.name)
    await host.on(None).run()
    games = await stored(host.database, "SELECT player, LENGTH(moves), outcome > '' FROM games")
    assert sorted(games) == [(user, 4, user % 2 or None) for user in range(1, 11)]
    assert (await discord.press(2, boards[1], "Draw")).stock == 18


async def test_starts_and_endings_that_come_together_share_their_flushes(host, discord, tmp_path):
    disk = WatchedDisk(tmp_path, flush_ms=50)
    bot = await host.on(disk).run()
    await bot.logged("The card emoji are complete")
    users = range(1, 51)

    async def flushes_for(answers):
        before = disk.flushes("escalator.db-wal")
        screens = await asyncio.gather(*answers)
        return screens, disk.flushes("escalator.db-wal") - before

    boards, starting = await flushes_for(discord.slash(user, "escalator-daily") for user in users)
    boards, _ = await flushes_for(map(discord.press, users, boards, ["Draw"] * 50))
    asked, _ = await flushes_for(map(discord.press, users, boards, ["Give up"] * 50))
    ended, ending = await flushes_for(map(discord.press, users, asked, ["Give up"] * 50))
    assert not any(screen.live for screen in ended)
    assert 0 < starting < 35 and 0 < ending < 35
