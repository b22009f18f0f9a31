"""A line of play as taps: which of its moves were choices, and which draws were forced."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Self

from bot.engine.cards import Card
from bot.engine.hints import Hint, face_down_hint, looks_worse
from bot.engine.pyramid import MASKS, PLACES
from bot.engine.rules import DRAW, Line, Mode, Move, Position
from bot.engine.scoring import RUN_POINTS, win_points
from bot.engine.sight import see
from bot.engine.solver import winnable_from

_ONLY_A_DRAW = [DRAW]


def is_forced(position: Position) -> bool:
    """Whether the only legal move is to draw."""
    return position.moves() == _ONLY_A_DRAW


def losing_move_number(start: Position, moves: Line) -> int | None:
    """The first move is 1. None if the game ended while it could be won, or never could be."""
    positions = list(start.along(moves))
    first_lost = bisect_left(
        positions, x=True, key=lambda each: not (each.won or winnable_from(each))
    )
    return first_lost if 0 < first_lost < len(positions) else None


def visible_clue(position: Position, losing_move: Move) -> Hint | None:
    """Face down: the move that the cards showing pointed to instead, if that keeps the win.

    Without one, the losing move was bad luck.
    """
    sight = see(position, Mode.FACE_DOWN)
    hint = face_down_hint(sight)
    could_tell = looks_worse(sight, losing_move) and winnable_from(position.after(hint.move))
    return hint if could_tell else None


def gone_by(position: Position, mode: Mode) -> tuple[Card, ...]:
    """The cards that have been on the pile. Only a face-down game needs them, so else none."""
    if mode is Mode.FACE_UP:
        return ()
    cards = position.deal.cards
    played = [cards[place] for place in range(PLACES) if not MASKS[position.shape] >> place & 1]
    return (*played, *cards[PLACES : PLACES + 1 + position.drawn])


def _run_lengths(line: Line) -> list[int]:
    return [len(run) for run in line.split(str(DRAW))]


def cards_cleared(line: Line) -> int:
    return sum(_run_lengths(line))


def score_of_line(line: Line) -> int:
    """A line's score. It depends only on the line's runs, so it needs no deal and no replay."""
    bonus = win_points(line.count(str(DRAW))) if cards_cleared(line) == PLACES else 0
    return sum(RUN_POINTS[length] for length in _run_lengths(line)) + bonus


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A position, the moves that led to it, and where the player last had a choice."""

    position: Position
    moves: Line = ""
    last_choice: int | None = None  # how many moves came before the latest unforced one

    @classmethod
    def along(cls, start: Position, line: Line) -> Self:
        progress = cls(position=start)
        for move in line:
            progress = progress.after(int(move))
        return progress

    def after(self, move: Move) -> Self:
        forced = move == DRAW and is_forced(self.position)
        last_choice = self.last_choice if forced else len(self.moves)
        return type(self)(
            position=self.position.after(move),
            moves=self.moves + str(move),
            last_choice=last_choice,
        )

    def with_forced_draws(self) -> Self:
        """The progress after every draw that is now forced."""
        position = self.position
        moves = self.moves
        while is_forced(position):
            position = position.after(DRAW)
            moves = moves + str(DRAW)
        return type(self)(position=position, moves=moves, last_choice=self.last_choice)

    def auto_drawn(self) -> tuple[Card, ...]:
        """The cards drawn since the latest choice, if any draw was forced. The last is the pile."""
        since = self.moves[self.last_choice or 0 :]
        choices = 0 if self.last_choice is None else 1
        if len(since) == choices:
            return ()
        end = PLACES + 1 + self.position.drawn
        return self.position.deal.cards[end - since.count(str(DRAW)) : end]
