"""Work on a SQLite file as a whole: checking, copying and flushing it. All of it blocks."""

import os
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.errors import DatabaseUnavailable, SetupError
from bot.platform.database.sql import Row

_TEMPORARY = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_LOCKED: "is locked by another program",
    sqlite3.SQLITE_FULL: "is full",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_IOERR: "cannot be written: its disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "is corrupt: stop the bot and restore a backup",
    sqlite3.SQLITE_NOTADB: "is corrupt: stop the bot and restore a backup",
}

# A commit returns once it is on the disk itself. On macOS, that takes `fullfsync` too.
DURABLE = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA checkpoint_fullfsync = ON;
"""


class Corrupt(SetupError):
    """SQLite's integrity check failed on the file."""

    def __init__(self, path: Path, verdict: str) -> None:
        self.verdict = " ".join(verdict.split())
        super().__init__(
            f"The database {path} is corrupt ({self.verdict}). "
            "It was left untouched. The restore command puts a backup in its place."
        )


def result_code(error: BaseException | None) -> int:
    """The primary result code of a SQLite error, without its extended bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: BaseException) -> bool:
    return result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def raise_if_temporary(path: Path, error: sqlite3.Error) -> None:
    if reason := _TEMPORARY.get(result_code(error)):
        raise DatabaseUnavailable(f"The database {path} {reason}.") from error


def uri(path: Path, options: str) -> str:
    """SQLite takes no host in a URI, so a Windows network path is written file:////host/share."""
    address = path.as_uri().removeprefix("file:")
    return f"file:{address if address.startswith('///') else '//' + address}?{options}"


def beside(database: Path, suffix: str) -> Path:
    """A file that belongs to the database, such as its -wal."""
    return database.with_name(database.name + suffix)


def _reader(path: Path, options: str = "mode=ro") -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(uri(path.absolute(), options), uri=True))


def check(path: Path, *, thorough: bool = False) -> None:
    """Refuse a damaged file, without writing to it. A thorough check reads indexes too."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise SetupError(f"SQLite 3.35 or later is needed, not {sqlite3.sqlite_version}.")
    try:
        with _reader(path) as connection:
            pragma = "integrity_check" if thorough else "quick_check"
            (verdict,) = connection.execute(f"PRAGMA {pragma}(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise Corrupt(path, str(error)) from None
        raise_if_temporary(path, error)
        raise SetupError(f"Cannot read the database {path}: {error}.") from None
    if verdict != "ok":
        raise Corrupt(path, verdict)


def copy(path: Path, target: Path) -> None:
    """Copy a database as of one moment into one existing file. It holds up no writer."""
    try:
        with (
            target.open("rb+") as file,
            _reader(path) as source,
            closing(sqlite3.connect(target)) as copied,
        ):

            def flush_and_pause(*_: int) -> None:
                # One large flush at the end would stall every save behind it.
                os.fsync(file.fileno())
                time.sleep(0.01)

            # An open read keeps the moment fixed; otherwise each move would restart the copy.
            source.execute("BEGIN").execute("SELECT COUNT(*) FROM sqlite_master").fetchall()
            source.backup(copied, pages=512, progress=flush_and_pause)
            copied.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error as error:
        if is_damage(error):
            raise Corrupt(path, str(error)) from None
        raise SetupError(f"Cannot copy {path} to {target}: {error}.") from error


def write_without_wal(path: Path, sql: str, *args: object) -> None:
    """Run one statement on a finished copy, which must stay a single file."""
    try:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(sql.replace("$", "?"), args)
    except sqlite3.Error as error:
        raise SetupError(f"Cannot write to {path}: {error}.") from error


def read_finished(path: Path, sql: str) -> list[Row]:
    """Query a finished copy, leaving no other file beside it. [] if it cannot be read."""
    try:
        with _reader(path, "mode=ro&immutable=1") as connection:
            connection.row_factory = sqlite3.Row
            return connection.execute(sql).fetchall()
    except sqlite3.Error:
        return []


def flush(file: Path) -> None:
    """Put a file on the disk. Closing it drops this process's locks, so it must not be open."""
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())
    flush_folder(file.parent)


def flush_folder(folder: Path) -> None:
    """Put the names in a folder on the disk. Windows has no call for that."""
    if sys.platform == "win32":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    # Some network file systems cannot flush a folder.
    with suppress(OSError):
        os.fsync(descriptor)
        if sys.platform == "darwin":  # until this, all that was flushed is in the drive's cache
            import fcntl

            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    os.close(descriptor)


def publish(partial: Path, target: Path) -> None:
    """Give a finished file its name in one step, so that a power cut leaves it whole or absent."""
    flush(partial)
    partial.replace(target)
    flush_folder(target.parent)


def give_to_owner_of(database: Path, file: Path) -> None:
    """What root makes beside a database must belong to the bot's user, or the bot cannot use it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        with suppress(OSError):  # a network disk or a container may not let root do that
            os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)


def fold_wal(path: Path) -> None:
    """Move what the -wal holds into the database itself. It fails if any program has that open."""
    try:
        with closing(sqlite3.connect(path, timeout=1)) as connection:
            connection.executescript(f"{DURABLE} PRAGMA journal_mode = DELETE;")
    except sqlite3.Error as error:
        if is_damage(error):
            raise Corrupt(path, str(error)) from None
        raise SetupError(f"Cannot replace {path}: {error}. Close whatever has it open.") from None
