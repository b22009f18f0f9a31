"""A database as each release wrote it.

The files in tests/data/release-* are frozen: every later version must pass with them unchanged.
"""

import shutil

from bot.cli.assembly import tables
from bot.platform.database import schema
from tests.support.lines import DATA

RELEASES = sorted(folder.name.removeprefix("release-") for folder in DATA.glob("release-*"))
FORMATS = {"1.0": 1, "2.0": 11, "2.1": 15, "3.0": 20, "4.0": 22}
NEEDING_UPGRADE = [release for release in RELEASES if FORMATS[release] < len(schema.migrations())]


def released_database(folder, release="1.0"):
    return shutil.copy(DATA / f"release-{release}/database.sqlite", folder / "released.db")


async def contents(db):
    return {
        table.name: {tuple(row) for row in await db.read(f"SELECT * FROM {table.name}")}
        for table in tables()
    }
