"""Endings that can be won, but seldom by luck: finding them, and naming what they teach."""

from collections.abc import Iterator
from enum import IntFlag, auto
from itertools import pairwise
from typing import NamedTuple

from bot.engine.cards import RANK, RANKS
from bot.engine.deals import STOCK, Deal
from bot.engine.planner import Planner
from bot.engine.pyramid import CARDS_LEFT
from bot.engine.rules import DRAW, Line, Position
from bot.engine.solver import Solution

CARDS = range(4, 15)
MOST_LUCK = round(1 / 3, 12)
LONG_RUN = 7
_END_RANKS = (0, len(RANKS) - 1)


class Idea(IntFlag):
    """The numbers are in the catalogue."""

    PASS = auto()
    TWINS = auto()
    SAVE = auto()
    RUN = auto()


class Puzzle(NamedTuple):
    deal: int
    before: Line
    depth: int
    luck: float  # a casual player's chance of winning it
    ideas: Idea

    def position(self) -> Position:
        return Position.start(Deal.numbered(self.deal), False).replay(self.before)


def openings(solution: Solution, planner: Planner) -> Iterator[Line]:
    """The beginnings of a won deal's best line that lead to a puzzle."""
    line = solution.best_line(solution.start)
    for made, position in enumerate(solution.start.along(line)):
        fits = CARDS_LEFT[position.shape] in CARDS and set(position.moves()) - {DRAW}
        if fits and planner.casual_chance(position) <= MOST_LUCK:
            yield line[:made]


def depth_of(planner: Planner, position: Position) -> int:
    """The least at which the planner is certain to win. `position` must be winnable."""
    return next(k for k in range(STOCK + 1) if planner.win_chance(position, k) == 1)


def ideas_of(solution: Solution, planner: Planner, start: Position) -> Idea:
    answer = solution.best_line(start)
    cards = start.spell(answer)
    # Only a 2 or a Queen can be followed by an Ace or a King.
    lead_ins = {a for a, b in pairwise(cards) if a and b and RANK[b] in _END_RANKS}
    found = Idea(0) if planner.casual_chance(start) else Idea.PASS
    if "#" * LONG_RUN in "".join("#" if card else " " for card in cards):
        found |= Idea.RUN
    for position, played in zip(start.along(answer), cards, strict=False):
        plays = [position.after(move) for move in position.moves() if move != DRAW]
        for losing in (play.top for play in plays if not solution.can_win(play)):
            if played and RANK[played] == RANK[losing]:
                found |= Idea.TWINS
            elif losing in lead_ins:
                found |= Idea.SAVE
    return found


def describe(number: int, before: Line, solution: Solution, planner: Planner) -> Puzzle:
    position = solution.start.replay(before)
    luck = round(planner.casual_chance(position), 3)
    ideas = ideas_of(solution, planner, position)
    return Puzzle(number, before, depth_of(planner, position), luck, ideas)
