import os

from bot.cli.assembly import tables
from bot.platform.database.backups import DailyBackups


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
