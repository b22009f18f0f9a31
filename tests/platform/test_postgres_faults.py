"""What the driver says when it, or its server, is slow."""

import asyncio
import gc
import time

import pytest

from bot.errors import DatabaseUnavailable, WriteUnconfirmed
from bot.platform import installation
from bot.platform.database import postgres
from bot.platform.database.connect import open_database

SLOW_WRITE = "INSERT INTO facts SELECT 'late', pg_sleep(3)::text"


@pytest.fixture
async def db(postgres_url):
    async with open_database(postgres_url) as db:
        yield db


async def test_an_unanswered_write_is_unconfirmed_since_it_may_yet_be_saved(db):
    with pytest.raises(WriteUnconfirmed):
        await db.write(SLOW_WRITE)


async def test_an_unanswered_transaction_is_surely_not_saved_until_its_commit_is_sent(db):
    with pytest.raises(DatabaseUnavailable) as raised:
        async with db.transaction() as tx:
            await tx.write(SLOW_WRITE)
    assert not isinstance(raised.value, WriteUnconfirmed)


async def test_a_connection_that_is_cancelled_at_any_point_logs_no_error(db, caplog):
    for steps in range(12):
        connecting = asyncio.create_task(db.lock_connection())
        for _ in range(steps):
            await asyncio.sleep(0)
        connecting.cancel()
        await asyncio.wait([connecting])
        if not connecting.cancelled():
            connecting.result().terminate()
    del connecting
    await db.read("SELECT 1")
    gc.collect()
    assert not caplog.records


async def test_a_process_short_of_cpu_does_not_blame_the_database(db):
    async def save(player):
        async with db.transaction(player) as tx:
            await installation.set_fact(tx, str(player), "saved")

    players = range(3 * postgres.CONNECTIONS)
    saves = asyncio.gather(*map(save, players))
    for _ in range(3):
        await asyncio.sleep(0)
        time.sleep(postgres.DEADLINE / 2)
    await saves
    assert len(await db.read("SELECT 1 FROM facts WHERE value = 'saved'")) == len(players)


async def test_a_long_queue_for_the_pool_does_not_blame_a_server_that_answers(db):
    rounds = int(postgres.DEADLINE / 0.3) + 3
    reads = [db.read("SELECT pg_sleep(0.3)") for _ in range(rounds * postgres.CONNECTIONS)]
    assert all(await asyncio.gather(*reads))


async def test_every_connection_ends_when_its_machine_goes_silent(db):
    sql = "SELECT current_setting('tcp_keepalives_idle'), current_setting($1)"
    setting = "idle_in_transaction_session_timeout"
    lock = await db.lock_connection()
    found = [tuple(await lock.fetchrow(sql, setting)), tuple((await db.read(sql, setting))[0])]
    lock.terminate()
    assert found == [("15", "1min")] * 2


async def test_waiting_for_locks_opens_no_more_connections_than_the_manual_says(db):
    counts = []

    async def hold(name):
        async with db.exclusive(name):
            await asyncio.sleep(0.05)
            sql = """SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()
                AND query LIKE 'SELECT pg_advisory_lock(%'"""
            counts.append((await db.read(sql))[0][0])

    await asyncio.gather(*map(hold, "aaaaaabcdefg"))
    assert postgres.CONNECTIONS + max(counts) + 1 == 12
