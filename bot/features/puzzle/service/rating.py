"""Puzzle ratings. An attempt is rated as a match between the player and the puzzle."""

import math
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

from bot.features.puzzle.model import Puzzle, Rating

# With this beta, 400 points mean odds of ten to one, as on Elo's scale.
_BETA = 400 / math.log(10) / math.sqrt(2)
# The default gamma damps each step, and a rating would stay provisional for a hundred puzzles.
_MODEL = BradleyTerryFull(beta=_BETA, tau=8, limit_sigma=True, gamma=lambda *_: 1)

# These set a puzzle's starting level. With them, the benchmark's planners of every
# depth solve about two in three.
_EASIEST = 1150
_PER_DEPTH = 110
_PER_LUCK = -450
_PUZZLE_DEVIATION = 90.0
# A player is given puzzles at these odds of solving. They are easier still while the deviation of
# the player's rating is above _SURE_DEVIATION.
_ODDS = 2
_SURE_DEVIATION = 80
LARGEST_CHANGE = 100


def starting_level(puzzle: Puzzle) -> Rating:
    """A puzzle's rating before any player has moved it."""
    points = _EASIEST + _PER_DEPTH * puzzle.depth + _PER_LUCK * puzzle.luck
    return Rating(points=round(points), deviation=_PUZZLE_DEVIATION)


def level_for(player: Rating) -> int:
    """The puzzle rating that this player should solve two times in three."""
    spread = math.hypot(player.deviation, _PUZZLE_DEVIATION, _BETA, _BETA)
    caution = max(player.deviation - _SURE_DEVIATION, 0)
    return round(player.points - spread * math.log(_ODDS) - caution)


@dataclass(frozen=True, kw_only=True)
class NewRatings:
    """Both ratings after an attempt."""

    player: Rating
    puzzle: Rating


def after(player: Rating, puzzle: Rating, *, solved: bool) -> NewRatings:
    teams = [[_MODEL.rating(mu=side.points, sigma=side.deviation)] for side in (player, puzzle)]
    (new_player,), (new_puzzle,) = _MODEL.rate(teams, ranks=[0, 1] if solved else [1, 0])
    change = min(max(round(new_player.mu) - player.points, -LARGEST_CHANGE), LARGEST_CHANGE)
    return NewRatings(
        player=Rating(points=player.points + change, deviation=new_player.sigma),
        puzzle=Rating(points=round(new_puzzle.mu), deviation=new_puzzle.sigma),
    )
