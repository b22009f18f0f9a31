"""Where a game was lost, and where its points went."""

from itertools import pairwise
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.rules import Line
from bot.engine.scoring import is_winning
from bot.engine.solver import solve


class Slip(NamedTuple):
    """A move that lowered the best score in reach. A card of None is a draw."""

    number: int  # the first move is 1, and draws count
    played: Card | None
    better: Card | None
    cost: int


class Review(NamedTuple):
    """A line of play, measured against the best play. `fatal` is the slip that lost the game."""

    line: Line
    best_line: Line  # keeps to the player's line for as long as that was best
    reachable: tuple[int, ...]  # at the start, then after each move
    slips: tuple[Slip, ...]
    fatal: Slip | None

    @property
    def best_score(self) -> int:
        return self.reachable[0]

    @property
    def fatal_move(self) -> int | None:
        return self.fatal.number if self.fatal else None


def review(number: int, wrap: bool, line: Line) -> Review:
    """Review `line` on deal `number`."""
    solution = solve(Deal.numbered(number), wrap)
    positions = list(solution.start.along(line))
    reachable = tuple(map(solution.reachable, positions))
    slips, fatal = [], None
    for made, (before, after) in enumerate(pairwise(reachable)):
        if after < before:
            position = positions[made]
            (played,) = position.spell(line[made])
            (better,) = position.spell(str(solution.best_move(position)))
            slips.append(Slip(number=made + 1, played=played, better=better, cost=before - after))
            if is_winning(before) and not is_winning(after):
                fatal = slips[-1]
    sound = slips[0].number - 1 if slips else len(line)
    best_line = line[:sound] + solution.best_line(positions[sound])
    return Review(
        line=line, best_line=best_line, reachable=reachable, slips=tuple(slips), fatal=fatal
    )
