"""The simulated players of the benchmarks: the casual player, and planners who slip."""

import random

from bot.engine.fairness import FIELD_DEPTHS
from bot.engine.hints import face_down_hint
from bot.engine.planner import SLIP_CHANCE, Planner
from bot.engine.rules import DRAW, Mode, Move, Position
from bot.engine.sight import see

# Each player's depth. None is the casual player.
FIELD = (None, *FIELD_DEPTHS)


def choose_move(planner: Planner, position: Position, depth: int | None, mode: Mode) -> Move:
    """Face down there is nothing to plan with, so every planner follows the hints."""
    if depth is None or random.random() < SLIP_CHANCE:
        return random.choice([move for move in position.moves() if move != DRAW] or [DRAW])
    if mode is Mode.FACE_DOWN:
        return face_down_hint(see(position, mode)).move
    return random.choice(planner.choices(position, depth))
