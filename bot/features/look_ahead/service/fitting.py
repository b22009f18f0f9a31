"""Comparing a game's choices with each planner's. It runs in the worker."""

import math

from bot.engine.deals import Deal
from bot.engine.fairness import FIELD_DEPTHS
from bot.engine.planner import Planner
from bot.engine.rules import Position
from bot.features.look_ahead.model import Fit
from bot.game.model import PlayedLine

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
