import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing
from dataclasses import fields
from typing import get_args

import pytest

from bot.cli import assembly
from bot.errors import SetupError
from bot.game.store import players
from bot.platform.database import schema
from bot.platform.database.connect import open_database
from bot.platform.database.tables import RecordTable


async def tables(db):
    async with db.snapshot() as snapshot:
        return await snapshot.tables()


async def test_a_failed_migration_leaves_nothing_behind(db):
    shipped = schema.migrations()
    good, bad = "CREATE TABLE first (n INTEGER)", "CREATE TABLE second (n INTEGER); NONSENSE"
    with pytest.raises(Exception, match="NONSENSE"):
        await schema.migrate(db, [*shipped, good, bad])
    assert {"first", "second"} & await tables(db) == {"first"}
    assert await schema.readable_version(db, [*shipped, good, bad]) == len(shipped) + 1


async def test_several_starting_at_once_migrate_once(postgres_url):
    async with AsyncExitStack() as stack:
        opening = [stack.enter_async_context(open_database(postgres_url)) for _ in range(4)]
        db, *_ = await asyncio.gather(*opening)
        assert len(await db.read("SELECT * FROM schema_migrations")) == len(schema.migrations())


async def test_a_newer_format_is_refused(db, location):
    await db.write("INSERT INTO schema_migrations VALUES (99)")
    with pytest.raises(SetupError, match=r"newer version.*format 99"):
        async with open_database(location):
            pass


async def test_another_programs_database_is_refused_untouched(sqlite_path):
    with closing(sqlite3.connect(sqlite_path)) as other:
        other.execute("CREATE TABLE invoices (n)")
    before = sqlite_path.read_bytes()
    with pytest.raises(SetupError, match="another program"):
        async with open_database(str(sqlite_path)):
            pass
    assert sqlite_path.read_bytes() == before


async def test_a_script_may_hold_semicolons_and_dashes_anywhere(db):
    script = """CREATE TABLE notes (text TEXT); -- one; two
        INSERT INTO notes (text) VALUES ('a; -- b $1'); /* ; */
        INSERT INTO notes (text) VALUES ('it''s;') -- the end;
    """
    await schema.migrate(db, [*schema.migrations(), script])
    assert {text for (text,) in await db.read("SELECT text FROM notes")} == {"a; -- b $1", "it's;"}


async def test_every_table_and_column_is_declared_once(db):
    async with db.snapshot() as snapshot:
        names = await snapshot.tables() - {schema.VERSIONS}
        stored = [(name, await snapshot.columns(name)) for name in sorted(names)]
    assert sorted((table.name, set(table.columns)) for table in assembly.tables()) == stored


async def test_each_declared_key_is_the_primary_key(sqlite_path):
    async with open_database(str(sqlite_path)) as db:
        assert (await db.read("PRAGMA journal_mode"))[0]["journal_mode"] == "wal"
        for table in assembly.tables():
            sql = "SELECT name FROM pragma_table_info($1) WHERE pk ORDER BY pk"
            assert tuple(name for (name,) in await db.read(sql, table.name)) == table.key


async def test_a_transaction_is_all_or_nothing(db):
    with pytest.raises(ZeroDivisionError):
        async with db.transaction() as tx:
            await players.set_style(tx, 1, "text")
            raise ZeroDivisionError
    await players.set_style(db, 2, "text")
    assert [(await players.preferences(db, who)).style for who in (1, 2)] == ["emoji", "text"]


def test_only_an_optional_field_of_a_record_can_be_null(templates):
    """Any other would be read as False, or as the text "None"."""
    records = [table for table in assembly.tables() if isinstance(table, RecordTable)]
    with closing(sqlite3.connect(templates / "empty.db")) as file:
        sql = 'SELECT name FROM pragma_table_info(?) WHERE NOT "notnull" AND NOT pk'
        nullable = {(t.name, name) for t in records for (name,) in file.execute(sql, [t.name])}
    optional = {
        (table.name, field.name)
        for table in records
        for field in fields(table.record)
        if type(None) in get_args(field.type)
    }
    assert nullable and nullable - optional == set()
