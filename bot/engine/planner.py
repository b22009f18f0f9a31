"""Players who look only a few stock cards ahead, and what they make of a position."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeAlias

from bot.engine.cards import NEIGHBOURS, RANK
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import EMPTY, REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Line, Move, Position

# A state is all of a position that affects what can be cleared: its shape, the draws made and the
# pile's rank. It is a plain tuple because the search makes millions of them.
_State: TypeAlias = tuple[int, int, int]


def _state(position: Position) -> _State:
    return position.shape, position.drawn, RANK[position.top]


class Planner:
    """Works out what a player can see on one deal, by looking `depth` stock cards ahead."""

    def __init__(self, deal: Deal, wrap: bool) -> None:
        self._ranks, self._piles = deal.pyramid_ranks(), deal.pile_ranks()
        self._neighbours = NEIGHBOURS[wrap]
        self._options_at: dict[_State, dict[Move, _State]] = {}
        self._most_at: dict[tuple[_State, int], int] = {}

    def _options(self, state: _State) -> dict[Move, _State]:
        """Each legal move, with the state that it leads to."""
        if (options := self._options_at.get(state)) is None:
            shape, drawn, top = state
            options = self._options_at[state] = {
                SLOT_OF[place]: (rest, drawn, self._ranks[place])
                for place, rest in REMOVALS[shape]
                if self._ranks[place] in self._neighbours[top]
            }
            if drawn < STOCK and shape != EMPTY:
                options[DRAW] = shape, drawn + 1, self._piles[drawn + 1]
        return options

    def _clears(self, state: _State, horizon: int) -> dict[Move, int]:
        """The most cards that each move can clear, with no more than `horizon` draws in all."""
        clears = {}
        for move, after in self._options(state).items():
            _shape, drawn, _top = after
            played = 0 if move == DRAW else 1
            clears[move] = played + self._most(after, horizon) if drawn <= horizon else 0
        return clears

    def _most(self, state: _State, horizon: int) -> int:
        if (most := self._most_at.get((state, horizon))) is None:
            most = max(self._clears(state, horizon).values(), default=0)
            self._most_at[state, horizon] = most
        return most

    def _choices(self, state: _State, depth: int) -> list[Move]:
        options = self._options(state)
        if len(options) < 2:
            return list(options)
        _shape, drawn, _top = state
        merits = {}
        for move, cleared in self._clears(state, min(drawn + depth, STOCK)).items():
            shape_after, _drawn, _top = options[move]
            merits[move] = (cleared, move != DRAW, len(REMOVALS[shape_after]))
        best = max(merits.values())
        return [move for move, merit in merits.items() if merit == best]

    def clears(self, position: Position, depth: int) -> dict[Move, int]:
        """For each legal move, the most cards cleared without drawing past those seen."""
        return self._clears(_state(position), min(position.drawn + depth, STOCK))

    def choices(self, position: Position, depth: int) -> list[Move]:
        """The moves that clear most. A play beats a draw, and then exposing more cards wins."""
        return self._choices(_state(position), depth)

    def line(self, position: Position, move: Move, depth: int) -> Line:
        """`move`, then a way to clear as many cards as `clears` gives it."""
        horizon, line = min(position.drawn + depth, STOCK), str(move)
        position = position.after(move)
        while position.drawn <= horizon and self._most(_state(position), horizon):
            clears = self._clears(_state(position), horizon)
            move = max(clears, key=clears.__getitem__)
            position = position.after(move)
            line += str(move)
        return line

    def win_chance(self, position: Position, depth: int) -> float:
        """The exact chance of a win for a planner who picks evenly among its `choices`."""
        return self._chance(position, lambda state: self._choices(state, depth))

    def casual_chance(self, position: Position) -> float:
        """The exact chance of a win for a player who plays any card that plays, or else draws."""

        def plays_or_draw(state: _State) -> list[Move]:
            return [move for move in self._options(state) if move != DRAW] or [
                *self._options(state)
            ]

        return self._chance(position, plays_or_draw)

    def _chance(self, position: Position, choose: Callable[[_State], list[Move]]) -> float:
        @cache
        def chance(state: _State) -> float:
            if not (moves := choose(state)):
                shape, _drawn, _top = state
                return float(shape == EMPTY)
            return sum(chance(self._options(state)[move]) for move in moves) / len(moves)

        return round(chance(_state(position)), 12)


class Contrast(NamedTuple):
    """Two moves and what follows each, at the least `depth` at which one clears more cards."""

    depth: int
    better: Line
    played: Line


def contrast(position: Position, played: Move, better: Move) -> Contrast | None:
    """Compare two moves. None if `better` never clears more cards, however far one looks."""
    planner = Planner(position.deal, position.wrap)
    for depth in range(STOCK - position.drawn + 1):
        clears = planner.clears(position, depth)
        if clears[better] > clears[played]:
            return Contrast(
                depth=depth,
                better=planner.line(position, better, depth),
                played=planner.line(position, played, depth),
            )
    return None
