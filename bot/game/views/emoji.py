"""The card art, and which of it Discord has."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from zlib import crc32

EXPOSED = "x"
COVERED = "c"
CROSSED = "k"
ON_PILE = "p"


@cache
def artwork() -> dict[str, bytes]:
    """Each picture by its emoji name.

    A name is a card with x (exposed), c (covered), k (crossed out) or p (on the pile), or blank,
    back or gap. A checksum follows, because an uploaded picture cannot be changed.
    """
    pictures = {}
    for file in sorted((files(__package__) / "art").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".png"):
            data = file.read_bytes()
            pictures[f"{file.name.removesuffix('.png')}_{crc32(data) & 0xFFFF:04x}"] = data
    return pictures


class EmojiSet:
    """The markup for each card's emoji, once Discord has them all."""

    def __init__(self) -> None:
        # The keys are names without the checksum. While it is None, boards are drawn as text.
        self.markup: dict[str, str] | None = None

    def update(self, uploaded: Mapping[str, int]) -> list[str]:
        """Take Discord's list of names and ids, and return the names it lacks."""
        missing = [name for name in artwork() if name not in uploaded]
        self.markup = None
        if not missing:
            self.markup = {n.partition("_")[0]: f"<:{n}:{uploaded[n]}>" for n in artwork()}
        return missing
