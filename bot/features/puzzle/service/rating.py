"""An attempt is a match between a player and a puzzle."""

import math

from openskill.models import BradleyTerryFull

from bot.features.puzzle.model import Puzzle, Rating

# As on Elo's scale, 400 points are then odds of ten to one.
_BETA = 400 / math.log(10) / math.sqrt(2)
# The default gamma damps each step, and a rating would stay provisional for a hundred puzzles.
_MODEL = BradleyTerryFull(beta=_BETA, tau=8, limit_sigma=True, gamma=lambda *_: 1)

# With these, the benchmark's planners of every depth solve about two in three.
_EASIEST, _PER_DEPTH, _PER_LUCK, _PUZZLE_DEVIATION = 1150, 110, -450, 90.0
# With these odds, and lower still while the player's own rating is a guess.
_ODDS, _SURE_DEVIATION = 2, 80


def starting_level(puzzle: Puzzle) -> Rating:
    points = _EASIEST + _PER_DEPTH * puzzle.depth + _PER_LUCK * puzzle.luck
    return Rating(round(points), _PUZZLE_DEVIATION)


def level_for(player: Rating) -> int:
    """That of the puzzles which they should be given."""
    spread = math.hypot(player.deviation, _PUZZLE_DEVIATION, _BETA, _BETA)
    caution = max(player.deviation - _SURE_DEVIATION, 0)
    return round(player.points - spread * math.log(_ODDS) - caution)


def after(player: Rating, puzzle: Rating, solved: bool) -> tuple[Rating, Rating]:
    teams = [[_MODEL.rating(*player)], [_MODEL.rating(*puzzle)]]
    (one,), (other,) = _MODEL.rate(teams, ranks=[not solved, solved])
    return Rating(round(one.mu), one.sigma), Rating(round(other.mu), other.sigma)
