"""Discord and the database misbehave under the real process."""

import math
import os
import random
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.support.crowd import Crowd
from tests.support.process import until
from tests.support.released import released_database
from tests.support.stand_in import answer


async def test_kill_9_under_load_loses_no_answered_move(host, discord, sqlite_path):
    crowd, chance = Crowd(discord, 30), random.Random(9)
    for _ in range(4):
        bot = await host.run()
        crowd.start()
        await crowd.make(chance.randrange(350, 450))
        await bot.kill()
        await crowd.stop()
        finished_dailies = await crowd.check(sqlite_path)
    assert finished_dailies > 15 and crowd.unsaved == 0


async def test_refused_replies_lose_nothing_and_log_one_line_each(host, discord):
    bot = await host.run()
    await bot.logged("emoji are complete")
    board = await discord.slash(1)
    for status, code, line in [
        (429, 0, "rate limited"),
        (500, 0, "slow or failing"),
        (404, 10062, "came too late"),
        (400, 40060, "already answered"),
    ]:
        discord.fail("callback", status, code)
        stock, tap = board.stock, await discord.tap(1, board, "Draw")
        await bot.logged(line)
        # Unanswered, the player taps the old board again.
        board = await (discord.press(1, board, "Draw") if code else answer(tap))
        assert board.stock == stock - 1 and len(bot.lines(line)) == 1
    assert len(bot.lines("WARNING")) == 4


@pytest.mark.parametrize("drop", ["closed", "cut"])
async def test_the_gateway_drops_and_resumes(host, discord, drop):
    bot = await host.run()
    board = await discord.slash(1)
    if drop == "closed":
        await discord.sockets[0].close(code=4000)
    else:
        discord.cut_gateway()
    await bot.logged("RESUMED")
    assert (await discord.press(1, board, "Draw")).stock == 22
    assert (len(discord.logins), discord.resumes) == (1, 1)


async def test_a_session_that_cannot_resume_logs_in_again(host, discord):
    await host.run()
    board = await discord.slash(1)
    await discord.sockets[0].send_json({"op": 9, "d": False})
    await until(lambda: len(discord.logins) == 2)
    assert (await discord.press(1, board, "Draw")).stock == 22


async def test_refused_emoji_leave_a_text_board_and_uploading_resumes(host, discord):
    discord.fail("POST .*emojis", 403, 50013, times=math.inf)
    bot = await host.run()
    await bot.logged("Could not upload the card emoji")
    board = await discord.press(1, await discord.slash(1), "Draw")
    assert "```" in board.text and len(bot.lines("WARNING")) == 1
    discord.faults.clear()
    for uploads in (211, 212):
        await bot.stop()
        await (bot := await host.run()).logged("emoji are complete")
        board = await discord.press(1, board, "Draw")
        assert "<:" in board.text and discord.count("POST .*emojis") == uploads
        discord.emojis.popitem()


@pytest.mark.parametrize("announced", [True, False])
async def test_user_installs_switched_off(host, discord, announced):
    discord.refuse_user_installs = True
    discord.application = {"integration_types_config": {"0": {}}} if announced else {}
    bot = await host.run()
    assert [command["integration_types"] for command in discord.commands] == [[0]] * 9
    assert len(bot.lines("User installs are off")) == 1
    assert (await discord.slash(1)).live


async def unsaved(discord, boards):
    taps = [await discord.tap(user, board, "Draw") for user, board in boards.items()]
    replies = [await answer(tap) for tap in taps]
    return all(reply.private and "move was not saved" in reply.text for reply in replies)


async def resumed(discord, boards):
    return all([(await discord.press(u, b, "Draw")).stock == 22 for u, b in boards.items()])


async def test_a_locked_database(host, discord, sqlite_path):
    bot = await host.run()
    boards = {user: await discord.slash(user) for user in range(1, 21)}
    with closing(sqlite3.connect(sqlite_path)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        assert await unsaved(discord, boards)
    assert await resumed(discord, boards)
    assert 1 <= len(bot.lines("Play resumes")) <= 2 and "locked" in bot.log


@pytest.mark.linux
async def test_a_full_disk(host, discord, sqlite_path):
    bot = await host.run(daily_backups=False)  # one under way would fail too, and log an error
    boards = {user: await discord.slash(user) for user in range(1, 6)}
    full = sqlite_path.with_name("escalator.db-wal").stat().st_size
    psutil.Process(bot.pid).rlimit(psutil.RLIMIT_FSIZE, (full, -1))
    assert await unsaved(discord, boards)
    psutil.Process(bot.pid).rlimit(psutil.RLIMIT_FSIZE, (-1, -1))
    assert await resumed(discord, boards)
    assert "disk is full" in bot.log


@pytest.mark.linux
async def test_a_read_only_file(host, discord, tmp_path):
    if os.geteuid() == 0:  # root would ignore the file's mode
        host.program = ("setpriv", "--bounding-set=-dac_override", *host.program)
    bot = await host.run()
    boards = {user: await discord.slash(user) for user in range(1, 6)}
    await bot.stop()
    (tmp_path / "escalator.db").chmod(0o400)
    status, output = await host.finish("doctor")
    assert status == 1 and "is read-only. Give the bot's user write access" in output
    bot = await host.run()
    assert await unsaved(discord, boards)
    for file in tmp_path.glob("escalator.db*"):  # SQLite gave its own files the same mode
        file.chmod(0o600)
    assert await resumed(discord, boards)
    assert "read-only" in bot.log


def newer(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO schema_migrations VALUES (999)")


def overwritten(path):
    path.write_bytes(b"not a database" * 500)


def damaged_inside(path):
    data = path.read_bytes()
    path.write_bytes(data[:-12_000] + b"\xff" * 8_000 + data[-4_000:])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(newer, "newer version"), (overwritten, "corrupt"), (damaged_inside, "corrupt")],
)
async def test_a_bad_database_is_refused_before_logging_in(host, discord, tmp_path, spoil, words):
    spoil(path := released_database(tmp_path))
    before = path.read_bytes()
    status, output = await host.finish("run", database=path)
    assert status == 78 and words in output and len(output.splitlines()) == 1
    assert path.read_bytes() == before and not discord.requests
