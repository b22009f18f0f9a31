"""Players who look only a few stock cards ahead, and what they make of a position."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeAlias

from bot.engine.cards import NEIGHBOURS, RANK
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import EMPTY, REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Line, Move, Position

# All that matters of a position to what can be cleared: its shape, draws made and pile rank.
_Stand: TypeAlias = tuple[int, int, int]


def _stand(position: Position) -> _Stand:
    return position.shape, position.drawn, RANK[position.top]


class Planner:
    """For one deal. A depth is how many of the coming stock cards are seen."""

    def __init__(self, deal: Deal, wrap: bool) -> None:
        self._ranks, self._piles = deal.pyramid_ranks(), deal.pile_ranks()
        self._neighbours = NEIGHBOURS[wrap]
        self._options_at: dict[_Stand, dict[Move, _Stand]] = {}
        self._most_at: dict[tuple[_Stand, int], int] = {}

    def _options(self, stand: _Stand) -> dict[Move, _Stand]:
        if (options := self._options_at.get(stand)) is None:
            shape, drawn, top = stand
            options = self._options_at[stand] = {
                SLOT_OF[place]: (rest, drawn, self._ranks[place])
                for place, rest in REMOVALS[shape]
                if self._ranks[place] in self._neighbours[top]
            }
            if drawn < STOCK and shape != EMPTY:
                options[DRAW] = shape, drawn + 1, self._piles[drawn + 1]
        return options

    def _clears(self, stand: _Stand, horizon: int) -> dict[Move, int]:
        return {
            move: (move != DRAW) + self._most(after, horizon) if after[1] <= horizon else 0
            for move, after in self._options(stand).items()
        }

    def _most(self, stand: _Stand, horizon: int) -> int:
        if (most := self._most_at.get((stand, horizon))) is None:
            most = max(self._clears(stand, horizon).values(), default=0)
            self._most_at[stand, horizon] = most
        return most

    def _choices(self, stand: _Stand, depth: int) -> list[Move]:
        options = self._options(stand)
        if len(options) < 2:
            return list(options)
        merits = {
            move: (cleared, move != DRAW, len(REMOVALS[options[move][0]]))
            for move, cleared in self._clears(stand, min(stand[1] + depth, STOCK)).items()
        }
        best = max(merits.values())
        return [move for move, merit in merits.items() if merit == best]

    def clears(self, position: Position, depth: int) -> dict[Move, int]:
        """For each legal move, the most cards cleared without drawing past those seen."""
        return self._clears(_stand(position), min(position.drawn + depth, STOCK))

    def choices(self, position: Position, depth: int) -> list[Move]:
        """The moves that clear most. A play beats a draw, and then exposing more cards wins."""
        return self._choices(_stand(position), depth)

    def line(self, position: Position, move: Move, depth: int) -> Line:
        """`move`, then a way to clear as many cards as `clears` gives it."""
        horizon, line = min(position.drawn + depth, STOCK), str(move)
        stand = self._options(_stand(position))[move]
        while stand[1] <= horizon and self._most(stand, horizon):
            clears = self._clears(stand, horizon)
            move = max(clears, key=clears.__getitem__)
            stand, line = self._options(stand)[move], line + str(move)
        return line

    def win_chance(self, position: Position, depth: int) -> float:
        """Exact, for a planner who picks evenly among its `choices`."""
        return self._chance(position, lambda stand: self._choices(stand, depth))

    def casual_chance(self, position: Position) -> float:
        """Exact, for one who plays any card that plays, evenly at random, and otherwise draws."""

        def plays_or_draw(stand: _Stand) -> list[Move]:
            return [move for move in self._options(stand) if move != DRAW] or [
                *self._options(stand)
            ]

        return self._chance(position, plays_or_draw)

    def _chance(self, position: Position, choose: Callable[[_Stand], list[Move]]) -> float:
        @cache
        def chance(stand: _Stand) -> float:
            if not (moves := choose(stand)):
                return float(stand[0] == EMPTY)
            return sum(chance(self._options(stand)[move]) for move in moves) / len(moves)

        return round(chance(_stand(position)), 12)


class Contrast(NamedTuple):
    """Two moves, as they look from the nearest point at which one clears more."""

    depth: int
    better: Line
    played: Line


def contrast(position: Position, played: Move, better: Move) -> Contrast | None:
    """None if `better` never clears more cards, however far one looks."""
    planner = Planner(position.deal, position.wrap)
    for depth in range(STOCK - position.drawn + 1):
        clears = planner.clears(position, depth)
        if clears[better] > clears[played]:
            return Contrast(depth, *(planner.line(position, m, depth) for m in (better, played)))
    return None
