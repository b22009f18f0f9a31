"""Ranks, which equal scores share: 1, 1, 3."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Placing:
    """How many players are above a score, level with it, and below it."""

    above: int
    tied: int
    below: int

    @property
    def rank(self) -> int:
        return self.above + 1

    @property
    def total(self) -> int:
        return self.above + self.tied + self.below


def shared_ranks(results: Sequence[object], skipped: int = 0, first_rank: int = 1) -> list[int]:
    """The rank of each result, given that they are in order and that equal ones are tied.

    For a later page of a table, `skipped` counts the rows before it. Its first row has
    `first_rank`, since it may be tied with some of those.
    """
    ranks: list[int] = []
    for index, result in enumerate(results):
        if index == 0:
            ranks.append(first_rank)
        elif result == results[index - 1]:
            ranks.append(ranks[-1])
        else:
            ranks.append(skipped + index + 1)
    return ranks
