"""A line of play as taps: which of its moves were choices, and which draws were forced."""

from typing import NamedTuple, Self

from bot.engine.cards import Card
from bot.engine.pyramid import PLACES
from bot.engine.rules import DRAW, Line, Move, Position
from bot.engine.scoring import RUN_POINTS, win_points

_ONLY_A_DRAW = [DRAW]


def is_forced(position: Position) -> bool:
    return position.moves() == _ONLY_A_DRAW


def tally(line: Line) -> tuple[int, int]:
    """The cards cleared and the score. They follow from a line's runs, whatever the deal."""
    runs = [len(run) for run in line.split(str(DRAW))]
    bonus = win_points(len(runs) - 1) if sum(runs) == PLACES else 0
    return sum(runs), sum(RUN_POINTS[run] for run in runs) + bonus


class Progress(NamedTuple):
    position: Position
    moves: Line = ""
    last_choice: int | None = None  # the moves made before the latest one that was not forced

    @classmethod
    def along(cls, start: Position, line: Line) -> Self:
        progress = cls(start)
        for move in line:
            progress = progress.after(int(move))
        return progress

    def after(self, move: Move) -> Self:
        forced = move == DRAW and is_forced(self.position)
        last_choice = self.last_choice if forced else len(self.moves)
        return type(self)(self.position.after(move), self.moves + str(move), last_choice)

    def drawn_on(self) -> Self:
        """With every forced draw made."""
        position, moves = self.position, self.moves
        while is_forced(position):
            position, moves = position.after(DRAW), moves + str(DRAW)
        return type(self)(position, moves, self.last_choice)

    def went_by(self) -> tuple[Card, ...]:
        """The cards drawn since the latest choice, if any draw was forced. The last is the pile."""
        since = self.moves[self.last_choice or 0 :]
        if len(since) <= (self.last_choice is not None):
            return ()
        end = PLACES + 1 + self.position.drawn
        return self.position.deal.cards[end - since.count(str(DRAW)) : end]
