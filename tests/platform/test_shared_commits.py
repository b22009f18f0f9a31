"""Writers that share one SQLite commit stay all or nothing, each for itself."""

import asyncio
import sqlite3

import pytest

from bot.errors import DatabaseUnavailable, Refused
from bot.platform import installation
from bot.platform.database import sqlite_writer
from bot.platform.database.connect import open_database


@pytest.fixture
async def db(sqlite_path, monkeypatch):
    monkeypatch.setattr(sqlite_writer, "SHORTEST_WAIT_SECONDS", 30)
    async with open_database(str(sqlite_path)) as db:
        yield db


async def write(db, name, then=None, value="x"):
    async with db.transaction() as tx:
        await installation.set_fact(tx, name, value)
        if then:
            await then()


async def names(db):
    return {name for (name,) in await db.read("SELECT name FROM facts")}


async def refuse():
    raise Refused


async def be_cancelled():
    asyncio.current_task().cancel()
    await asyncio.sleep(30)


@pytest.mark.parametrize("fault", [refuse, be_cancelled])
@pytest.mark.parametrize("failing", "abc")
async def test_a_writer_that_fails_undoes_its_own_work_alone(db, fault, failing):
    writers = [write(db, name, fault if name == failing else None) for name in "abc"]
    await asyncio.gather(*writers, return_exceptions=True)
    assert await names(db) == set("abc") - {failing}


async def test_a_statement_that_breaks_a_key_leaves_the_others_saved(db):
    insert = "INSERT INTO facts (name, value) VALUES ($1, '')"
    writers = [write(db, "a"), db.write(insert, "a"), db.write(insert, "b")]
    _, duplicate, _ = await asyncio.gather(*writers, return_exceptions=True)
    assert isinstance(duplicate, sqlite3.IntegrityError) and await names(db) == {"a", "b"}


async def test_neither_a_writer_nor_a_refusal_returns_before_the_commit(db):
    async def seen_on_return(name, then=None):
        await asyncio.gather(write(db, name, then), return_exceptions=True)
        return await names(db)

    slow = write(db, "c", lambda: asyncio.sleep(0.1))
    first, refused, _ = await asyncio.gather(
        seen_on_return("a"), seen_on_return("b", refuse), asyncio.create_task(later(slow))
    )
    assert first == refused == {"a", "c"}


async def later(work):
    await asyncio.sleep(0)
    await work


async def test_when_the_disk_fills_nobody_in_that_commit_is_told_that_it_was_saved(db):
    await db.write("PRAGMA max_page_count = 1")
    writers = [write(db, "small"), write(db, "large", value="x" * 500_000)]
    results = await asyncio.gather(*writers, return_exceptions=True)
    assert all(isinstance(result, DatabaseUnavailable) for result in results)
    await write(db, "after")
    assert await names(db) == {"after"}


async def test_commits_are_flushed_on_macos_too(db):
    for pragma, wanted in (("synchronous", 2), ("fullfsync", 1), ("checkpoint_fullfsync", 1)):
        assert (await db.write(f"PRAGMA {pragma}"))[0][0] == wanted


async def test_commits_are_flushed_on_a_postgres_server_that_is_set_not_to(postgres_url):
    async with open_database(postgres_url) as db:
        ((name,),) = await db.read("SELECT current_database()")
        await db.write(f"ALTER DATABASE {name} SET synchronous_commit = off")
    async with open_database(postgres_url) as db:
        assert (await db.read("SHOW synchronous_commit"))[0][0] == "on"
