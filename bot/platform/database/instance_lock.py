"""The lock files beside a SQLite database, one for each shard that a bot is running on it."""

import glob
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.platform.database import sqlite_files


class AlreadyRunning(SetupError):
    """A bot holds the lock."""


class CannotLock(SetupError):
    """The lock's file cannot be made or opened."""


def _lock_file(path: Path, shard: int) -> Path:
    return sqlite_files.beside(path.resolve(), f".{shard}.lock")


@contextmanager
def hold(path: Path, shards: Iterable[int], *, wait_seconds: float = 1) -> Iterator[None]:
    """Refuse a second bot on a file and shard: both would answer every press.

    It waits a moment, since the status command takes the lock briefly to test it.
    """
    with ExitStack() as locks:
        for shard in shards:
            try:
                locks.enter_context(FileLock(_lock_file(path, shard), wait_seconds))
                sqlite_files.give_to_owner_of(path, _lock_file(path, shard))
            except Timeout:
                raise AlreadyRunning(
                    f"Another escalator-bot is already running on {path} (shard {shard}). "
                    "Stop that one first."
                ) from None
            except OSError as error:
                raise CannotLock(
                    f"Cannot take the lock {_lock_file(path, shard)}: {error.strerror}. Without "
                    "it, nothing keeps a second bot or a restore away from the database. Let this "
                    "user write to that file and its folder, or delete the file if no bot runs."
                ) from None
        yield


def shards_ever_run(path: Path) -> set[int]:
    real = path.resolve()
    locks = real.parent.glob(f"{glob.escape(real.name)}.*.lock")
    numbers = (lock.stem.removeprefix(f"{real.name}.") for lock in locks)
    return {int(number) for number in numbers if number.isdecimal()}


def is_held(path: Path) -> bool:
    try:
        with hold(path, shards_ever_run(path), wait_seconds=0.2):
            return False
    except AlreadyRunning:
        return True
    except CannotLock:  # such as on a read-only disk, where no bot can be running
        return False
