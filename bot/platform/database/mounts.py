"""Refusing a SQLite file that would be lost with its container."""

import re
from contextlib import suppress
from pathlib import Path

from bot.errors import SetupError


def _is_mount_point(path: Path) -> bool:
    """Whether a container mounts this very file or folder. Only Linux can tell."""
    with suppress(OSError):
        mounts = Path("/proc/self/mountinfo").read_text("utf-8", "replace").splitlines()
        escaped = re.sub(r"[\s\\]", lambda char: f"\\{ord(char[0]):03o}", str(path))
        return any(mount.split()[4] == escaped for mount in mounts)
    return False


def check(database: Path, volume: str | None) -> None:
    """`volume` is the folder that the Docker image expects to be mounted, and None outside it."""
    path = database.resolve()
    # What is mounted above the volume is the container's own disk.
    above = Path(volume or path.parent).resolve().parents
    if any(_is_mount_point(folder) for folder in path.parents if folder not in above):
        return
    if _is_mount_point(path):
        raise SetupError(
            f"{path} is mounted without its folder, so its -wal file, which holds the latest "
            f"moves, would go with this container. Mount the folder {path.parent} instead."
        )
    if volume:
        raise SetupError(
            f"{path.parent} is not mounted, so every game would go with this container. Mount a "
            f"volume at {volume} and keep the database in it, or set `database` to PostgreSQL."
        )
