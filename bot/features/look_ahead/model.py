"""Finding the planner who plays most like a player."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from bot.engine.fairness import FIELD_DEPTHS

FEWEST_GAMES = 30
MOST_GAMES = 100
FEWEST_MOVES = 10  # a game that was given up sooner says next to nothing

# For one game and each depth: the log of the chance that such a planner would make its choices.
Fit: TypeAlias = dict[int, float]


def likeliest_depth(fits: Sequence[Fit]) -> int:
    """The depth that makes these games' choices likeliest, and the shallowest of a tie."""
    return max(FIELD_DEPTHS, key=lambda depth: sum(fit[depth] for fit in fits))


@dataclass(frozen=True, kw_only=True)
class LookAhead:
    """How far ahead a player plans."""

    depth: int | None  # None until enough of their games have been worked through
    earlier: int | None = None  # in the older half of those games, if that half is enough

    @classmethod
    def of(cls, fits: Sequence[Fit]) -> Self:
        """`fits` is in order, the oldest game first."""
        older = fits[: len(fits) // 2]
        return cls(
            depth=likeliest_depth(fits) if len(fits) >= FEWEST_GAMES else None,
            earlier=likeliest_depth(older) if len(older) >= FEWEST_GAMES else None,
        )
