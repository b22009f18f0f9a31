"""Graded deals, shipped with their best scores so that nobody waits for a search."""

import random
from array import array
from collections.abc import Iterator
from importlib.resources import files
from itertools import product
from typing import NamedTuple, Self

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode

# Short enough to read aloud, and far more than anyone will play.
LAST_SHUFFLE = 999_999_999
_FEW, _LOT = 4, 500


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

    def offer(
        self, mode: Mode, difficulty: Difficulty, wrap: bool
    ) -> Iterator[dict[int, int | None]]:
        """A few deals at random, with their best scores if known; then all, in larger lots."""
        if difficulty is Difficulty.SHUFFLE:
            yield {random.randint(1, LAST_SHUFFLE): None for _ in range(_FEW)}
            return
        entries = self._shelves[Shelf.of(mode, difficulty, wrap)]
        indexes = range(0, len(entries), 2)
        yield {entries[index]: entries[index + 1] for index in random.sample(indexes, _FEW)}
        shuffled = random.sample(indexes, len(indexes))
        for at in range(0, len(shuffled), _LOT):
            yield {entries[index]: entries[index + 1] for index in shuffled[at : at + _LOT]}
