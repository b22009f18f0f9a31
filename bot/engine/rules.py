"""Positions, and the moves between them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple, Self, TypeAlias

from bot.engine.cards import NEIGHBOURS, RANK, Card
from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import EMPTY, FULL, PLACES, REMOVALS, SLOT_OF, SLOTS
from bot.engine.scoring import card_points, win_points
from bot.errors import Refused

# A move is a slot, 0 to 6, or DRAW. A line is its moves as digits, which is how games are stored.
Move: TypeAlias = int
Line: TypeAlias = str
DRAW: Move = SLOTS


class Mode(StrEnum):
    FACE_UP = "escalator"
    FACE_DOWN = "pyramid-golf"


class IllegalMove(Refused):
    pass


class Position(NamedTuple):
    deal: Deal
    wrap: bool
    top: Card
    shape: int = FULL
    drawn: int = 0
    run: int = 0
    longest_run: int = 0
    score: int = 0

    @classmethod
    def start(cls, deal: Deal, wrap: bool) -> Self:
        return cls(deal, wrap, deal.cards[PLACES])

    @property
    def won(self) -> bool:
        return self.shape == EMPTY

    @property
    def over(self) -> bool:
        return self.won or (self.drawn == STOCK and not self.moves())

    def moves(self) -> list[Move]:
        """The legal moves: plays from left to right, then the draw."""
        wanted, cards = NEIGHBOURS[self.wrap][RANK[self.top]], self.deal.cards
        moves = [SLOT_OF[p] for p, _ in REMOVALS[self.shape] if RANK[cards[p]] in wanted]
        if self.drawn < STOCK and not self.won:
            moves.append(DRAW)
        return moves

    def after(self, move: Move) -> "Position":
        deal, wrap, top, shape, drawn, run, longest, score = self
        if move == DRAW and drawn < STOCK and shape != EMPTY:
            top = deal.cards[PLACES + drawn + 1]
            return Position(deal, wrap, top, shape, drawn + 1, 0, longest, score)
        for place, rest in REMOVALS[shape]:
            card = deal.cards[place]
            if SLOT_OF[place] == move and RANK[card] in NEIGHBOURS[wrap][RANK[top]]:
                run += 1
                score += card_points(run) + (win_points(drawn) if rest == EMPTY else 0)
                return Position(deal, wrap, card, rest, drawn, run, max(longest, run), score)
        raise IllegalMove("That move cannot be made here.")

    def along(self, line: Line) -> Iterator["Position"]:
        """This position, then the one after each move."""
        position = self
        yield position
        for move in line:
            position = position.after(int(move))
            yield position

    def replay(self, line: Line) -> "Position":
        *_, last = self.along(line)
        return last

    def spell(self, line: Line) -> list[Card | None]:
        """The card that each move plays, or None for a draw."""
        _, *positions = self.along(line)
        return [position.top if position.run else None for position in positions]
