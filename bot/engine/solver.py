"""The exact solver.

A set of shapes is one integer with a bit for each. Taking the card at a place adds a fixed step
to a shape's number, so one AND and one shift play that card in all 1,430 shapes at once.
One pass through the stock finds every reachable shape, which settles whether a deal can be won.

A run's points depend only on its length. So a second pass works back from the last draw, a whole
run at a time, and fills a 69 kB table of the best score left at each shape and draw.
"""

from array import array
from collections import defaultdict
from functools import lru_cache
from typing import TypeAlias

from bot.engine.cards import NEIGHBOURS, RANK, Card
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import CARDS_LEFT, EMPTY, MASKS, PLACES, REMOVALS
from bot.engine.rules import DRAW, Line, Move, Position
from bot.engine.scoring import RUN_POINTS, is_winning, win_points

Shapes: TypeAlias = int
# For each rank, its cards in the pyramid: the shapes that expose the card, and its step.
Takes: TypeAlias = list[list[tuple[Shapes, int]]]

_ONLY: list[Shapes] = [1 << shape for shape in range(EMPTY + 1)]
_EXPOSING: list[Shapes] = [0] * PLACES
_STEP = [0] * PLACES
_WITH_CLEARED: list[Shapes] = [0] * (PLACES + 1)
for _shape, _removals in enumerate(REMOVALS):
    _WITH_CLEARED[PLACES - CARDS_LEFT[_shape]] |= _ONLY[_shape]
    for _place, _rest in _removals:
        _EXPOSING[_place] |= _ONLY[_shape]
        _STEP[_place] = _rest - _shape


def _takes(deal: Deal) -> Takes:
    takes: Takes = [[] for _ in range(13)]
    for place, rank in enumerate(deal.pyramid_ranks()):
        takes[rank].append((_EXPOSING[place], _STEP[place]))
    return takes


def _reached(deal: Deal, wrap: bool) -> list[Shapes]:
    """The shapes that can be reached before each draw, and last those in which play can end."""
    return _reached_from(Position.start(deal, wrap))


def _reached_from(start: Position) -> list[Shapes]:
    takes, neighbours = _takes(start.deal), NEIGHBOURS[start.wrap]
    # Once a rank was tried in a shape, trying it there after more draws finds nothing new.
    tried = [0] * 13
    shapes = _ONLY[start.shape]
    reached = [shapes]
    for pile in (RANK[start.top], *start.deal.pile_ranks()[start.drawn + 1 :]):
        runs = [(pile, shapes)]
        for top, standing in runs:
            for rank in neighbours[top]:
                if fresh := standing & ~tried[rank]:
                    tried[rank] |= fresh
                    after = 0
                    for exposing, step in takes[rank]:
                        after |= (fresh & exposing) << step
                    if after:
                        shapes |= after
                        runs.append((rank, after))
        reached.append(shapes)
    return reached


def most_cleared(deal: Deal, wrap: bool) -> int:
    """The most pyramid cards that any line of play clears."""
    ends = _reached(deal, wrap)[-1]
    return max(count for count, shapes in enumerate(_WITH_CLEARED) if shapes & ends)


def winnable(deal: Deal, wrap: bool) -> bool:
    """Whether any line of play clears the pyramid."""
    return bool(_reached(deal, wrap)[-1] & _ONLY[EMPTY])


def winnable_from(position: Position) -> bool:
    """Whether the pyramid can still be cleared from a position."""
    return bool(_reached_from(position)[-1] & _ONLY[EMPTY])


def stranded_cards(position: Position) -> frozenset[Card]:
    """The pyramid cards that no line of play can clear. There are none if it can still be won."""
    ends = _reached_from(position)[-1]
    left = MASKS[position.shape]
    for shape, mask in enumerate(MASKS):
        if ends & _ONLY[shape]:
            left &= mask
    return frozenset(position.deal.cards[place] for place in range(PLACES) if left >> place & 1)


def _runs(takes: Takes, wrap: bool, first: int, starts: Shapes) -> list[tuple[Shapes, int, int]]:
    """Every run that opens with rank `first`: the shapes it can start in, its step and points."""
    neighbours = NEIGHBOURS[wrap]
    runs = []
    wanting = {(first, 0): starts}  # by the rank to play next and the step so far
    for points in RUN_POINTS[1:]:
        played: dict[int, Shapes] = defaultdict(int)
        following: dict[tuple[int, int], Shapes] = defaultdict(int)
        for (rank, so_far), shapes in wanting.items():
            for exposing, step in takes[rank]:
                if able := shapes & exposing >> so_far:
                    played[so_far + step] |= able
                    for neighbour in neighbours[rank]:
                        following[neighbour, so_far + step] |= able
        if not played:
            break
        runs += [(shapes, step, points) for step, shapes in played.items()]
        wanting = following
    return runs


def _futures(deal: Deal, wrap: bool) -> list["array[int]"]:
    """By draws made and by shape: the most still to be scored if the run ends there.

    Works back from the last draw a whole run at a time, so a run's length is never a state.
    """
    takes, reached, piles = _takes(deal), _reached(deal, wrap), deal.pile_ranks()
    runs: dict[int, list[tuple[Shapes, int, int]]] = {}
    later = [0] * EMPTY + [win_points(STOCK)]
    futures = [array("H", later)]
    for drawn in range(STOCK, 0, -1):
        best, here = later.copy(), reached[drawn]
        best[EMPTY] = win_points(drawn - 1)
        for rank in NEIGHBOURS[wrap][piles[drawn]]:
            if rank not in runs:
                runs[rank] = _runs(takes, wrap, rank, here)
            for shapes, step, points in runs[rank]:
                shapes &= here
                while shapes:
                    shape = shapes.bit_length() - 1
                    shapes ^= _ONLY[shape]
                    if points + later[shape + step] > best[shape]:
                        best[shape] = points + later[shape + step]
        futures.append(array("H", best))
        later = best
    return futures[::-1]


class Solution:
    """Exact answers for every position of one deal, in 69 kB."""

    def __init__(self, deal: Deal, wrap: bool) -> None:
        self.start = Position.start(deal, wrap)
        self._futures = _futures(deal, wrap)
        self.best_score = self.reachable(self.start)

    def reachable(self, position: Position) -> int:
        """The best final score that is still possible."""
        if position.won:
            return position.score
        return max(
            [
                position.score + self._futures[position.drawn][position.shape],
                *(self.reachable(position.after(m)) for m in position.moves() if m != DRAW),
            ]
        )

    def can_win(self, position: Position) -> bool:
        """Whether the pyramid can still be cleared."""
        return is_winning(self.reachable(position))

    def best_move(self, position: Position) -> Move:
        """The move that keeps the best score in reach.

        On a tie, the leftmost play beats the rest.
        """
        return max(position.moves(), key=lambda move: self.reachable(position.after(move)))

    def best_line(self, position: Position) -> Line:
        """The best moves from a position to the end of the game."""
        line = ""
        while not position.over:
            move = self.best_move(position)
            position = position.after(move)
            line += str(move)
        return line


@lru_cache(maxsize=128)
def solve(deal: Deal, wrap: bool) -> Solution:
    """A deal's solution. The latest 128 are cached."""
    return Solution(deal, wrap)
