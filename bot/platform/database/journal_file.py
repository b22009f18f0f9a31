"""The journal's copy in the backups' folder, which is a small SQLite file. All of it blocks."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from bot.errors import SetupError
from bot.platform.database import sqlite_files
from bot.platform.database.sql import Row
from bot.platform.database.sqlite_files import DURABLE, uri
from bot.platform.installation import History

_CREATE = """
    CREATE TABLE IF NOT EXISTS source (first_seen INTEGER PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS journal (
        event TEXT, subject TEXT, at INTEGER, details TEXT, expires_at INTEGER,
        PRIMARY KEY (event, subject)
    ) WITHOUT ROWID;
"""
_KEEP_LATEST = """INSERT INTO journal (event, subject, at, details, expires_at)
    VALUES (:event, :subject, :at, :details, :expires_at)
    ON CONFLICT (event, subject) DO UPDATE
    SET at = excluded.at, details = excluded.details, expires_at = excluded.expires_at
    WHERE excluded.at > journal.at"""
SELECT_ENTRIES = "SELECT event, subject, at, details, expires_at FROM journal"


class Damaged(SetupError):
    """The file was damaged, and has been removed so that it can be written anew."""


def _path(folder: Path, database_id: str | None) -> Path:
    return folder / f"escalator-{database_id}.journal"


def _read(path: Path, sql: str) -> list[Row]:
    # Where it may write, SQLite first undoes a change that a power cut left unfinished.
    try:
        with closing(sqlite3.connect(uri(path.absolute(), "mode=rw"), uri=True)) as connection:
            connection.row_factory = sqlite3.Row
            is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchall()
            return [] if is_empty else connection.execute(sql).fetchall()
    except sqlite3.Error as error:
        raise SetupError(
            f"Cannot read {path}, which records who deleted their data: {error}. "
            "Put a good copy there. To go on without what it records, move it away."
        ) from None


def _journals_of(folder: Path, database: History) -> list[Path]:
    if database.database_id:
        own = _path(folder, database.database_id)
        return [own] if own.exists() else []
    found = []  # a backup from before the database had an id is known by its first start
    for path in folder.glob(_path(folder, "*").name):
        with suppress(SetupError):  # it may be another bot's
            if database.first_seen in [row[0] for row in _read(path, "SELECT * FROM source")]:
                found.append(path)
    return found


def read(folder: Path, database: History) -> list[Row]:
    """The entries that a folder holds for this database, or for the one that it is a copy of."""
    try:
        return [
            row for path in _journals_of(folder, database) for row in _read(path, SELECT_ENTRIES)
        ]
    except OSError as error:
        raise SetupError(f"Cannot read {folder}: {error.strerror}.") from None


def write(
    folder: Path, database: History, entries: Sequence[Mapping[str, object]], now: int
) -> None:
    """Add entries and drop the expired ones. `now` is in Unix milliseconds."""
    path = _path(folder, database.database_id)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
            sqlite_files.flush_folder(folder)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(f"{DURABLE} PRAGMA synchronous = EXTRA; BEGIN; {_CREATE}")
            if database.first_seen:
                connection.execute(
                    "INSERT OR IGNORE INTO source (first_seen) VALUES (?)", [database.first_seen]
                )
            connection.executemany(_KEEP_LATEST, entries)
            connection.execute("DELETE FROM journal WHERE expires_at <= ?", [now])
            connection.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        if not sqlite_files.is_damage(error):
            raise SetupError(f"Cannot write {path}: {error}.") from None
        path.unlink()
        raise Damaged(f"{path} was damaged.") from None
