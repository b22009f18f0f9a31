"""The journal's copy in the backups' folder, which is a small SQLite file. All of it blocks."""

import os
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from bot.errors import SetupError
from bot.platform.database import sqlite_files
from bot.platform.database.sql import Row
from bot.platform.database.sqlite_files import DURABLE, uri
from bot.platform.database.transfer import PARTIAL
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

Entries: TypeAlias = Sequence[Mapping[str, object]]


def path_of(folder: Path, database_id: str | None) -> Path:
    return folder / f"escalator-{database_id}.journal"


def _check_access(path: Path) -> None:
    """SQLite would say only that it cannot open the file."""
    if not os.access(path, os.R_OK):
        raise SetupError(
            f"This user may not read {path}, which records who deleted their data. It probably "
            "belongs to root. Give it to the user who runs the bot."
        )


def _read(path: Path, sql: str) -> list[Row]:
    _check_access(path)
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


def files_of(folder: Path, database: History) -> list[Path]:
    if database.database_id:
        own = path_of(folder, database.database_id)
        return [own] if own.exists() else []
    found = []  # a backup from before the database had an id is known by its first start
    for path in folder.glob(path_of(folder, "*").name):
        with suppress(SetupError):  # it may be another bot's
            if database.first_seen in [row[0] for row in _read(path, "SELECT * FROM source")]:
                found.append(path)
    return found


def read(folder: Path, database: History) -> list[Row]:
    """The entries that a folder holds for this database, or for the one that it is a copy of."""
    try:
        return [row for path in files_of(folder, database) for row in _read(path, SELECT_ENTRIES)]
    except OSError as error:
        raise SetupError(f"Cannot read {folder}: {error.strerror}.") from None


def _add(path: Path, database: History, entries: Entries, now: int) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(
            f"{DURABLE} PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; BEGIN; {_CREATE}"
        )
        if database.first_seen:
            connection.execute(
                "INSERT OR IGNORE INTO source (first_seen) VALUES (?)", [database.first_seen]
            )
        connection.executemany(_KEEP_LATEST, entries)
        connection.execute("DELETE FROM journal WHERE expires_at <= ?", [now])
        connection.execute("COMMIT")


def add(folder: Path, database: History, entries: Entries, now: int) -> bool:
    """Add entries, and drop those that expire by `now`, which is in Unix milliseconds.

    False if the file is missing or damaged, and so must be written anew.
    """
    path = path_of(folder, database.database_id)
    try:
        if not (path.exists() and path.stat().st_size):
            return False
        _check_access(path)
        _add(path, database, entries, now)
    except (OSError, sqlite3.Error) as error:
        if sqlite_files.is_damage(error):
            return False
        raise _cannot_write(path, error) from None
    return True


def write_anew(folder: Path, database: History, entries: Entries, now: int) -> None:
    """Replace the file in one step, so that it is never missing or partly written."""
    path = path_of(folder, database.database_id)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=PARTIAL, dir=folder) as partial_folder:
            partial = Path(partial_folder) / path.name
            partial.touch(0o600)
            _add(partial, database, entries, now)
            sqlite_files.beside(path, "-journal").unlink(missing_ok=True)
            sqlite_files.publish(partial, path)
    except (OSError, sqlite3.Error) as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError | sqlite3.Error) -> SetupError:
    if isinstance(error, PermissionError) or (path.exists() and not os.access(path, os.W_OK)):
        return SetupError(
            f"This user may not write {path}. Give it and its folder to the user who runs the bot."
        )
    return SetupError(f"Cannot write {path}: {error}.")


def copy(folder: Path, original: History, new: History) -> None:
    """Start a database's journal from that of the one which it is a copy of."""
    if entries := [dict(row) for row in read(folder, original)]:
        write_anew(folder, new, entries, now=0)
