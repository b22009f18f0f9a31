"""Graded deals, shipped with their best scores so that nobody waits for a search."""

import random
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Self

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode

# A shuffle's number is short enough to read aloud, and there are far more than anyone will play.
LAST_SHUFFLE = 999_999_999
_FIRST_BATCH = 4
_LATER_BATCHES = 500


@dataclass(frozen=True, kw_only=True)
class GradedDeals:
    """Deal numbers, and at the same indexes their best scores. Arrays keep them small."""

    numbers: Sequence[int]
    best_scores: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class DealList:
    """One file of the catalogue. Each of its lines is a deal number and its best score."""

    mode: Mode
    difficulty: Difficulty
    wrap: bool

    @classmethod
    def of(cls, mode: Mode, difficulty: Difficulty, *, wrap: bool) -> Self:
        """The list for these rules. The two modes share one, except for hard deals."""
        mode = mode if difficulty is Difficulty.HARD else Mode.FACE_DOWN
        return cls(mode=mode, difficulty=difficulty, wrap=wrap)

    @property
    def filename(self) -> str:
        mode = f"-{self.mode}" if self.difficulty is Difficulty.HARD else ""
        return f"{self.difficulty}{mode}{'-wrap' if self.wrap else ''}.txt"

    def read(self) -> GradedDeals:
        text = (files(__package__) / "deals" / self.filename).read_text("ascii")
        values = array("q", map(int, text.split()))
        return GradedDeals(numbers=values[::2], best_scores=values[1::2])


_GRADED = (Difficulty.EASY, Difficulty.NORMAL, Difficulty.HARD)
DEAL_LISTS = list(
    dict.fromkeys(
        DealList.of(mode, difficulty, wrap=wrap)
        for mode, difficulty, wrap in product(Mode, _GRADED, (False, True))
    )
)


@cache
def _every_list() -> dict[DealList, GradedDeals]:
    return {deal_list: deal_list.read() for deal_list in DEAL_LISTS}


class Catalogue:
    """Every list of graded deals, held in memory."""

    def __init__(self) -> None:
        self._deals = _every_list()

    def candidates(
        self, mode: Mode, difficulty: Difficulty, *, wrap: bool
    ) -> Iterator[dict[int, int | None]]:
        """Batches of random deals, each with its best score if that is known.

        The first batch is small, and is enough unless the player has had nearly every deal. The
        later ones cover the whole list.
        """
        if difficulty is Difficulty.SHUFFLE:
            yield {random.randint(1, LAST_SHUFFLE): None for _ in range(_FIRST_BATCH)}
            return
        deals = self._deals[DealList.of(mode, difficulty, wrap=wrap)]
        indexes = range(len(deals.numbers))
        yield {deals.numbers[i]: deals.best_scores[i] for i in random.sample(indexes, _FIRST_BATCH)}
        shuffled = random.sample(indexes, len(indexes))
        for start in range(0, len(shuffled), _LATER_BATCHES):
            batch = shuffled[start : start + _LATER_BATCHES]
            yield {deals.numbers[i]: deals.best_scores[i] for i in batch}
