"""A database as release 1.0 wrote it, and the buttons that it had posted.

The files in tests/data/release-1.0 are frozen: every later version must pass with them unchanged.
"""

import json
import shutil

from bot.cli.assembly import tables
from tests.support.lines import DATA

RELEASE = DATA / "release-1.0"


def released_database(folder):
    return shutil.copy(RELEASE / "database.sqlite", folder / "released.db")


def released_buttons():
    return json.loads((RELEASE / "buttons.json").read_text("utf-8"))


async def contents(db):
    return {
        table.name: {tuple(row) for row in await db.read(f"SELECT * FROM {table.name}")}
        for table in tables()
    }
