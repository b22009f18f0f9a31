"""Checks, made before the bot starts, for a SQLite file that is set up to lose data."""

import re
from contextlib import suppress
from pathlib import Path

from bot.errors import SetupError
from bot.platform.database.backup_folder import DAILY_FILES


def _size(path: Path) -> int | None:
    return path.stat().st_size if path.is_file() else None


def _is_mount_point(path: Path) -> bool:
    """Whether a container mounts this very file or folder. Only Linux can tell."""
    with suppress(OSError):
        mounts = Path("/proc/self/mountinfo").read_text("utf-8", "replace").splitlines()
        escaped = re.sub(r"[\s\\]", lambda char: f"\\{ord(char[0]):03o}", str(path.resolve()))
        return any(mount.split()[4] == escaped for mount in mounts)
    return False


def _is_lost_with_the_container(path: Path, volume: Path) -> bool:
    inside = [folder for folder in (path, *path.parents) if folder.is_relative_to(volume)]
    return bool(inside) and not any(map(_is_mount_point, inside))


def warnings(path: Path, backups: Path | None, volume: str | None = None) -> list[str]:
    """What the host should know about this file. Raises if starting would destroy data.

    `volume` is the folder that the Docker image expects to be mounted.
    """
    found = []
    with suppress(OSError):  # opening the database names that fault
        backed_up = backups and any(backups.glob(DAILY_FILES))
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
                f"There is no database at {path}, so a new one starts, yet there are backups in "
                f"{backups}. If those are its games, stop the bot and restore the latest."
            )
    if _is_mount_point(path):
        found.append(
            f"{path} is mounted by itself, so its -wal file is not kept, and the latest moves are "
            "lost if the bot is killed. Mount its folder instead."
        )
    if volume and _is_lost_with_the_container(path, Path(volume)):
        found.append(
            f"{volume} is not mounted, so every game will be lost when this container is "
            "replaced. Mount a volume there."
        )
    return found
