"""Faults given to SQLite from within the process."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.errors import DatabaseUnavailable
from bot.platform import installation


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
