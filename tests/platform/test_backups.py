import os

import pytest

from bot.cli.assembly import tables
from bot.platform.database.backups import DailyBackups
from bot.platform.database.connect import open_database
from tests.support.released import released_database


async def test_daily_backups_rotate_and_leave_other_files(db, clock, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    (folder / "escalator-2020-01-01-000000.db").touch()
    (partial := folder / ".escalator-partial-x").mkdir()
    os.utime(partial, (0, 0))
    backups = DailyBackups(db, tables(), clock, folder, keep=2)
    for _ in range(7):
        await backups.make_due()
        clock.advance(hours=12)
    assert sorted(file.name for file in folder.iterdir()) == [
        "escalator-2020-01-01-000000.db",
        "escalator-daily-2026-03-06.db",
        "escalator-daily-2026-03-07.db",
    ]


async def test_one_dated_ahead_does_not_push_out_todays(db, clock, tmp_path):
    backups = DailyBackups(db, tables(), clock, tmp_path / "backups", keep=1)
    for days in (30, -30):
        clock.advance(days=days)
        await backups.make_due()
    assert [file.name for file in backups.folder.iterdir()] == ["escalator-daily-2026-03-04.db"]


@pytest.mark.parametrize("spoilt", ["games", "tries_by_player"])
async def test_a_corrupt_database_replaces_no_good_backup(clock, tmp_path, caplog, spoilt):
    path = released_database(tmp_path)
    async with open_database(str(path)) as db:
        backups = DailyBackups(db, tables(), clock, tmp_path / "backups", keep=2)
        await backups.make_due()
        await db.write("PRAGMA wal_checkpoint(TRUNCATE)")
        ((page,),) = await db.read("SELECT rootpage FROM sqlite_master WHERE name = $1", spoilt)
        ((size,),), sound = await db.read("PRAGMA page_size"), path.read_bytes()
        path.write_bytes(sound[: (page - 1) * size] + bytes(size) + sound[page * size :])
        for _ in range(3):
            clock.advance(days=1)
            await backups.make_due()
        assert [file.name[-8:] for file in backups.folder.iterdir()] == ["03-04.db"]
        (alarm,) = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
        assert f"{path} is corrupt" in alarm and not await backups.last_succeeded()
        caplog.clear()
        path.write_bytes(sound)
        await backups.make_due()
        assert await backups.last_succeeded() and len(list(backups.folder.iterdir())) == 2
