"""Graded deals, shipped with their best scores so that nobody waits for a search."""

import random
from array import array
from importlib.resources import files
from itertools import product
from typing import NamedTuple, Self

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode

# Short enough to read aloud, and far more than anyone will play.
LAST_SHUFFLE = 999_999_999


class Shelf(NamedTuple):
    """One list of the catalogue. Each line of its file is a deal number and its best score."""

    mode: Mode
    difficulty: Difficulty
    wrap: bool

    @classmethod
    def of(cls, mode: Mode, difficulty: Difficulty, wrap: bool) -> Self:
        # The two modes grade alike, except for hard deals.
        return cls(mode if difficulty is Difficulty.HARD else Mode.FACE_DOWN, difficulty, wrap)

    @property
    def filename(self) -> str:
        mode = f"-{self.mode}" if self.difficulty is Difficulty.HARD else ""
        return f"{self.difficulty}{mode}{'-wrap' if self.wrap else ''}.txt"

    def read(self) -> "array[int]":
        text = (files(__package__) / "deals" / self.filename).read_text("ascii")
        return array("q", map(int, text.split()))


_GRADED = (Difficulty.EASY, Difficulty.NORMAL, Difficulty.HARD)
SHELVES = sorted({Shelf.of(*rules) for rules in product(Mode, _GRADED, (False, True))})


class Catalogue:
    def __init__(self) -> None:
        self._shelves = {shelf: shelf.read() for shelf in SHELVES}

    def choose(self, mode: Mode, difficulty: Difficulty, wrap: bool) -> tuple[int, int | None]:
        """A deal number, and its best score if that is known."""
        if difficulty is Difficulty.SHUFFLE:
            return random.randint(1, LAST_SHUFFLE), None
        entries = self._shelves[Shelf.of(mode, difficulty, wrap)]
        index = random.randrange(0, len(entries), 2)
        return entries[index], entries[index + 1]
