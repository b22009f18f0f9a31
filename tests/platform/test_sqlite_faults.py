"""Faults given to SQLite from within the process."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from bot.errors import DatabaseUnavailable
from bot.platform import installation
from bot.platform.database.sqlite import Sqlite
from bot.platform.database.sqlite_connection import Connection


async def test_a_read_only_database_tells_the_player_and_then_recovers(world, alice, caplog):
    board = await alice.slash()
    # Like a file opened read-only, this lasts until the connection is reopened.
    await world.db.write("PRAGMA query_only = ON")
    reply = await alice.press(board, "Draw")
    assert reply.private and "move was not saved" in reply.text and "read-only" in caplog.text
    assert (await alice.press(board, "Draw")).stock == 22


async def test_a_full_database_rolls_back_and_then_recovers(world):
    db = world.db
    await db.write("PRAGMA max_page_count = 1")
    with pytest.raises(DatabaseUnavailable, match="is full"):
        async with db.transaction() as tx:
            await installation.set_fact(tx, "small", "x")
            await installation.set_fact(tx, "large", "x" * 100_000)
    await db.write("PRAGMA max_page_count = 100000")
    await installation.set_fact(db, "large", "x" * 100_000)
    assert await installation.fact(db, "small") is None


async def test_writes_queued_behind_a_locked_file_fail_together(world, sqlite_path):
    with closing(sqlite3.connect(sqlite_path)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        writes = [installation.set_fact(world.db, str(n), "x") for n in range(20)]
        errors = await asyncio.gather(*writes, return_exceptions=True)
    assert all("locked by another program" in str(error) for error in errors)
    await installation.set_fact(world.db, "after", "x")


async def test_closing_waits_for_a_connection_whose_reader_was_cancelled(sqlite_path, monkeypatch):
    sqlite_path.touch()
    connect, connecting, connected = sqlite3.connect, threading.Event(), threading.Event()

    def connect_slowly(*arguments, **options):
        connecting.set()
        time.sleep(0.1)
        connected.set()
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", connect_slowly)
    db = Sqlite(sqlite_path)
    reading = asyncio.create_task(db.read("SELECT 1"))
    assert await asyncio.to_thread(connecting.wait, 30)
    reading.cancel()
    await asyncio.wait([reading])
    await db.close()
    # A thread that outlived the event loop would print a traceback as the bot stops.
    assert connected.is_set()


async def test_a_read_outlasts_a_disconnection_just_as_it_connects(sqlite_path):
    """The writer disconnects the readers when it has found the file read-only."""
    sqlite_path.touch()
    reader = Connection(sqlite_path)
    reading = asyncio.create_task(reader.read("SELECT 7"))
    for _ in range(2):  # by then it has begun to connect
        await asyncio.sleep(0)
    await reader.disconnect()
    try:
        assert [tuple(row) for row in await reading] == [(7,)]
    finally:
        await reader.close()
