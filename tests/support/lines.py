"""Known deals and ways to play them."""

import json
from pathlib import Path

from bot.engine.deals import Deal
from bot.engine.rules import Position
from bot.engine.solver import solve

DATA = Path(__file__).parents[1] / "data"
# From a solver that shares no code with ours.
KNOWN = [json.loads(line) for line in (DATA / "deals.jsonl").read_text().splitlines()]
NORMAL, NORMAL_BEST = 650, 1700
UNWINNABLE = 1
ALL_DRAWS = "7" * 23


def start(number, wrap=False):
    return Position.start(Deal.numbered(number), wrap)


def best_line(number, wrap=False):
    solution = solve(Deal.numbered(number), wrap)
    return solution.best_line(solution.start)


def finished(number, line, choose=min):
    """`line`, played on to the end of the game."""
    position = start(number).replay(line)
    while not position.over:
        move = choose(position.moves())
        position, line = position.after(move), line + str(move)
    return line


def losing_line(number):
    return finished(number, ALL_DRAWS)
