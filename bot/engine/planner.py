"""Players who look only a few stock cards ahead, and what they make of a position."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from bot.engine.cards import NEIGHBOURS, RANK
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import EMPTY, REMOVALS, SLOT_OF
from bot.engine.rules import DRAW, Line, Move, Position
from bot.engine.scoring import card_points, win_points

SLIP_CHANCE = 0.1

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
        self._most_by_horizon: list[dict[_State, int]] = [{} for _ in range(STOCK + 1)]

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
        known = self._most_by_horizon[horizon]
        if (most := known.get(state)) is None:
            most = known[state] = max(self._clears(state, horizon).values(), default=0)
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
        return self._chance(position, self._casual_choices)

    def _casual_choices(self, state: _State) -> list[Move]:
        options = self._options(state)
        return [move for move in options if move != DRAW] or list(options)

    def _reference_choices(self, state: _State) -> list[Move]:
        exposed = {}
        for move in self._casual_choices(state):
            shape_after, _drawn, _top = self._options(state)[move]
            exposed[move] = len(REMOVALS[shape_after])
        most = max(exposed.values(), default=0)
        return [move for move, count in exposed.items() if count == most]

    def _slipping(self, state: _State, own: list[Move]) -> dict[Move, float]:
        chances = {move: (1 - SLIP_CHANCE) / len(own) for move in own}
        casual = self._casual_choices(state)
        for move in casual:
            chances[move] = chances.get(move, 0) + SLIP_CHANCE / len(casual)
        return chances

    def slipping_chances(self, position: Position, depth: int) -> dict[Move, float]:
        """The chance of each move, for a planner who makes a casual move one time in ten."""
        state = _state(position)
        return self._slipping(state, self._choices(state, depth))

    def slipping_scores(self, position: Position, depth: int | None) -> dict[int, float]:
        """The exact chance of each final score, for a planner who slips.

        With a `depth` of None, it is the reference player who slips.
        """
        results: dict[int, float] = defaultdict(float)
        # By state and length of run: the chance of standing there with each score.
        standing = {(_state(position), position.run): {position.score: 1.0}}
        while standing:
            following: dict[tuple[_State, int], dict[int, float]] = {}
            for (state, run), scores in standing.items():
                own = (
                    self._reference_choices(state) if depth is None else self._choices(state, depth)
                )
                for move, share in self._slipping(state, own).items():
                    shape, drawn, _top = after = self._options(state)[move]
                    points = 0 if move == DRAW else card_points(run + 1)
                    points += win_points(drawn) if shape == EMPTY else 0
                    # Every card after the fourth of a run scores the same.
                    run_after = 0 if move == DRAW else min(run + 1, 4)
                    there = following.setdefault((after, run_after), {})
                    for score, chance in scores.items():
                        there[score + points] = there.get(score + points, 0) + chance * share
                if not own:
                    for score, chance in scores.items():
                        results[score] += chance
            standing = following
        return dict(results)

    def _chance(self, position: Position, choose: Callable[[_State], list[Move]]) -> float:
        return round(self._chance_at(_state(position), choose, {}), 12)

    def _chance_at(
        self, state: _State, choose: Callable[[_State], list[Move]], known: dict[_State, float]
    ) -> float:
        if state not in known:
            shape, _drawn, _top = state
            after = [self._options(state)[move] for move in choose(state)]
            chances = [self._chance_at(each, choose, known) for each in after]
            known[state] = sum(chances) / len(chances) if chances else float(shape == EMPTY)
        return known[state]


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
