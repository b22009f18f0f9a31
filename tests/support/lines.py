"""Known deals and ways to play them."""

import json
from itertools import cycle
from pathlib import Path

from benchmarks.field import choose_move
from bot.engine.deals import Deal
from bot.engine.planner import Planner
from bot.engine.rules import Mode, Position
from bot.engine.solver import solve
from bot.game.model import PlayedLine

DATA = Path(__file__).parents[1] / "data"
# From a solver that shares no code with ours.
KNOWN = [json.loads(line) for line in (DATA / "deals.jsonl").read_text().splitlines()]
# Each line has a telling deal for each kind of day in the default week, in the week's order.
TELLING_DEALS = [
    [*map(int, line.split())] for line in (DATA / "telling_deals.txt").read_text().splitlines()
]
NORMAL_FACE_UP = 2  # an index into such a line
NORMAL, NORMAL_BEST = 650, 1700
UNWINNABLE = 1
UNLUCKY = 112  # following the hints loses it face down
# An opening of the NORMAL deal whose longest run, of six cards, is followed by two shorter ones.
SHORT_RUN_LAST = "7175261037572"
ALL_DRAWS = "7" * 23


def lucky_numbers():
    """Stands in for `secrets.randbelow`. Each batch has telling deals, so searches end at once."""
    numbers = (number for line in cycle(TELLING_DEALS) for number in line * 10)
    return lambda _: next(numbers) - 1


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


def planned_game(deal, depth):
    """A face-up game as the slipping planner of that depth plays it."""
    position, line = start(deal), ""
    planner = Planner(position.deal, False)
    while not position.over:
        move = choose_move(planner, position, depth, Mode.FACE_UP)
        position, line = position.after(move), line + str(move)
    return PlayedLine(deal=deal, wrap=False, mode=Mode.FACE_UP, moves=line)
