import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli.assembly import tables
from bot.errors import SetupError
from bot.platform import installation
from bot.platform.clock import unix_seconds
from bot.platform.database import instance_lock, transfer
from bot.platform.database.connect import open_database
from bot.platform.database.restore import restore
from bot.platform.installation import Period
from tests.support.released import RELEASES, released_database


async def note(path):
    async with open_database(str(path)) as db:
        return await installation.fact(db, "note")


async def write_note(path, text):
    async with open_database(str(path)) as db:
        await installation.set_fact(db, "note", text)


@pytest.fixture
async def backup(sqlite_path, tmp_path, clock):
    """It says "old", and the database has since come to say "new"."""
    await write_note(sqlite_path, "old")
    async with open_database(str(sqlite_path)) as db:
        await transfer.back_up(db, tables(), tmp_path / "backup.db", clock())
    await write_note(sqlite_path, "new")
    return tmp_path / "backup.db"


@pytest.fixture
async def plain_copy(tmp_path, clock):
    """Copied from under a running bot, so that its latest changes are only in its -wal."""
    async with open_database(str(tmp_path / "live.db")) as db:
        await db.write("PRAGMA wal_checkpoint(TRUNCATE)")
        await installation.set_fact(db, "note", "in the wal")
        await installation.mark_up(db, unix_seconds(clock))
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{suffix}", tmp_path / f"copy.db{suffix}")
    return tmp_path / "copy.db"


async def test_it_keeps_what_it_replaces_even_twice_in_a_second(backup, sqlite_path, clock):
    kept = [restore(backup, sqlite_path, clock()).replaced for _ in range(2)]
    assert [await note(path) for path in (sqlite_path, *kept)] == ["old", "new", "old"]


async def test_the_replaced_databases_wal_goes_with_it(backup, plain_copy, clock):
    restored = restore(backup, plain_copy, clock())
    assert (await note(plain_copy), await note(restored.replaced)) == ("old", "in the wal")


async def test_a_plain_copy_brings_its_wal_and_is_left_as_it_was(plain_copy, sqlite_path, clock):
    before = {file: file.read_bytes() for file in plain_copy.parent.glob("copy.db*")}
    assert restore(plain_copy, sqlite_path, clock()).replaced is None
    assert await note(sqlite_path) == "in the wal"
    assert {file: file.read_bytes() for file in plain_copy.parent.glob("copy.db*")} == before


async def test_the_days_since_a_plain_copy_are_recorded_as_lost(plain_copy, sqlite_path, clock):
    copied_at = unix_seconds(clock)
    clock.advance(days=3)
    restore(plain_copy, sqlite_path, clock())
    async with open_database(str(sqlite_path)) as db:
        await installation.note_restore(db, unix_seconds(clock))
        assert await installation.restores(db) == [Period(start=copied_at, end=unix_seconds(clock))]


@pytest.mark.parametrize("release", RELEASES)
async def test_every_releases_database_can_be_restored(tmp_path, sqlite_path, clock, release):
    restore(released_database(tmp_path, release), sqlite_path, clock())
    async with open_database(str(sqlite_path)) as db:
        assert await db.read("SELECT 1 FROM games")


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "not an Escalator database"),
        (lambda file: file.write_text("token = 1\n" * 50), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:30_000]), "damaged"),
        (lambda file: run_sql(file, "DROP TABLE schema_migrations"), "not an Escalator database"),
        (lambda file: run_sql(file, "INSERT INTO schema_migrations VALUES (999)"), "newer version"),
    ],
)
async def test_a_bad_file_is_refused_and_nothing_changes(backup, sqlite_path, clock, spoil, says):
    spoil(backup)
    with pytest.raises(SetupError, match=says):
        restore(backup, sqlite_path, clock())
    assert await note(sqlite_path) == "new" and not list(sqlite_path.parent.glob("*replaced*"))


async def test_the_database_itself_is_refused(backup, sqlite_path, clock):
    with pytest.raises(SetupError, match="the database itself"):
        restore(sqlite_path, sqlite_path, clock())


@pytest.mark.parametrize("running_on", ["backup", "sqlite_path"])
async def test_it_is_refused_while_a_bot_runs_on_any_shard(backup, sqlite_path, clock, running_on):
    path = backup if running_on == "backup" else sqlite_path
    with instance_lock.hold(path, [3]), pytest.raises(SetupError, match="Stop it first"):
        restore(backup, sqlite_path, clock())
    assert await note(sqlite_path) == "new"
