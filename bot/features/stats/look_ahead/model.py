"""Finding the planner who plays most like a player. `fit` runs in the worker."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from bot.engine.deals import Deal
from bot.engine.fairness import FIELD_DEPTHS
from bot.engine.planner import Planner
from bot.engine.rules import Position
from bot.game.model import PlayedLine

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


# People also make moves that a planner never would, such as a draw by mistake. With a chance of 0,
# one such move would rule a depth out.
_LEAST_CHANCE = 0.01


def fit(game: PlayedLine) -> Fit:
    deal = Deal.numbered(game.deal)
    planner = Planner(deal, game.wrap)
    found = dict.fromkeys(FIELD_DEPTHS, 0.0)
    positions = Position.start(deal, game.wrap).along(game.moves)
    for position, move in zip(positions, game.moves, strict=False):
        if len(position.moves()) > 1:
            for depth in FIELD_DEPTHS:
                chance = planner.slipping_chances(position, depth).get(int(move), 0)
                found[depth] += math.log(max(chance, _LEAST_CHANCE))
    return found
