"""Races and shared boards, where the simulator cannot go: user installs, deferrals, stale taps."""

import sqlite3
from contextlib import closing

import psutil

from bot.platform.database.connect import open_database
from tests.support.process import until
from tests.support.screen import Screen
from tests.support.stand_in import answer

VISITING = {"installed": False}


def change(path, sql):
    with closing(sqlite3.connect(path, timeout=20)) as db, db:
        db.execute(sql)


def through_token(discord, text):
    return any(text in Screen(body).text for body in discord.filled_in)


async def test_a_visiting_bot_keeps_the_post_live_by_tokens(host, discord, sqlite_path):
    await host.run()
    post = await discord.slash(1, "escalator-race", VISITING, minutes=60, difficulty="shuffle")
    assert (await discord.press(2, post, "Join", **VISITING)).live
    await until(lambda: through_token(discord, "p2"))
    assert discord.count("PATCH /webhooks/.*/messages/@original") == 1

    change(sqlite_path, "UPDATE races SET token_until = 0")
    post = await discord.press(3, post, "Join", **VISITING)
    assert post.payload["edited"] and "p3" in post.text
    await until(lambda: discord.followups)
    assert (board := Screen(discord.followups[0])).live and board.private
    await discord.press(4, post, "Join", **VISITING)
    await until(lambda: through_token(discord, "p4"))

    change(sqlite_path, "UPDATE races SET token_until = 0, ends_at = 1")
    change(sqlite_path, "UPDATE games SET closes_at = 1")
    assert "Rematch" in (await discord.press(2, post, "Refresh", **VISITING)).labels
    assert not discord.count("/channels/")


async def test_a_bot_that_is_refused_the_channel_falls_back_on_the_token(host, discord):
    await host.run()
    discord.fail("PATCH /channels/", 403, 50001, times=99)
    post = await discord.slash(1, "escalator-race", difficulty="shuffle")
    await discord.press(2, post, "Join")
    await until(lambda: through_token(discord, "p2"))
    assert "Refresh" in Screen(discord.filled_in[-1]).labels and "Refresh" not in post.labels


async def test_a_race_ends_by_itself_in_another_process(host, discord, postgres_url):
    first = await host.run(database=postgres_url)
    post = await discord.slash(1, "escalator-race", difficulty="shuffle")
    await discord.press(2, post, "Join")
    await until(lambda: discord.edits)
    await first.kill()
    async with open_database(postgres_url) as db:
        await db.write("UPDATE races SET ends_at = 1")
        await db.write("UPDATE games SET closes_at = 1")
    await host.run(database=postgres_url)
    await until(lambda: "Race over" in discord.edits[-1][1].text)
    assert "p2" in discord.edits[-1][1].text


async def test_a_race_that_was_deferred_is_still_posted_in_public(host, discord, sqlite_path):
    bot = await host.run()
    await discord.press(1, await discord.slash(1), "Hint")  # which starts the worker
    psutil.Process(bot.pid).children()[0].suspend()
    change(sqlite_path, "DELETE FROM pooled_deals")
    await discord.slash(1, "escalator-race", difficulty="shuffle")
    await until(lambda: discord.followups)
    assert not (post := Screen(discord.followups[0])).private and "Join" in post.labels


async def test_a_late_tap_on_a_shared_board_is_explained_in_private(host, discord, sqlite_path):
    await host.run()
    board = await discord.slash(1, together=True)
    taps = [await discord.tap(user, board, "Draw") for user in (2, 2, 3)]
    won, doubled, lost = [await answer(tap) for tap in taps]
    assert won.stock == doubled.stock == 22 and doubled.payload["edited"]
    assert lost.private and "**p2** drew first" in lost.text
    change(sqlite_path, "UPDATE games SET touched = 1")
    assert (await discord.press(3, board, "Draw")).stock == 22
    await until(lambda: discord.followups)
    assert Screen(discord.followups[0]).private
