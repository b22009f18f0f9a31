"""Checks, made before the bot starts, for a SQLite file that is set up to lose data."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.platform.database.backups import DAILY_FILES


def _size(path: Path) -> int | None:
    return path.stat().st_size if path.is_file() else None


def _is_mounted_alone(path: Path) -> bool:
    """Whether a container mounts this file without its folder. Only Linux can tell."""
    with suppress(OSError):
        mounts = Path("/proc/self/mountinfo").read_text("utf-8", "replace").splitlines()
        escaped = re.sub(r"[\s\\]", lambda char: f"\\{ord(char[0]):03o}", str(path.resolve()))
        return any(mount.split()[4] == escaped for mount in mounts)
    return False


def warnings(path: Path, backup_dir: str | None) -> list[str]:
    """What the host should know about this file. Raises if starting would destroy data."""
    found = []
    with suppress(OSError):  # opening the database names that fault
        backed_up = backup_dir and any(Path(backup_dir).glob(DAILY_FILES))
        if _size(path) == 0:
            if backed_up or _size(path.with_name(f"{path.name}-wal")):
                raise SetupError(
                    f"The database {path} is empty (0 bytes), but it was in use before. "
                    "Restore a backup, or delete it and its -wal file to start afresh."
                )
            found.append(
                f"The database {path} is empty (0 bytes), so it starts as a new one. "
                "If it held games, stop the bot and restore a backup."
            )
        elif backed_up and not path.exists():
            found.append(
                f"There is no database at {path}, so a new one starts, and its backups will "
                f"replace those in {backup_dir}. To keep the old games, stop and restore one."
            )
    if _is_mounted_alone(path):
        found.append(
            f"{path} is mounted by itself, so its -wal file is not kept, and the latest moves are "
            "lost if the bot is killed. Mount its folder instead."
        )
    return found


@contextmanager
def single_instance_lock(path: Path, shards: Iterable[int]) -> Iterator[None]:
    """Refuse to start a second bot on a file and shard: both would answer every press."""
    with ExitStack() as locks:
        for shard in shards:
            try:
                locks.enter_context(FileLock(f"{path.resolve()}.{shard}.lock", timeout=0))
            except Timeout:
                raise SetupError(
                    f"Another escalator-bot is already running on {path} (shard {shard}). "
                    "Stop that one first."
                ) from None
            except OSError:
                break  # opening the database names that fault
        yield
