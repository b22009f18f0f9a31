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
    """Whether every card is showing, or only the exposed ones. The values are stored."""

    FACE_UP = "escalator"
    FACE_DOWN = "pyramid-golf"


class IllegalMove(Refused):
    """The move is not one of the position's legal moves."""


class Position(NamedTuple):
    """A game at one moment. `top` is the pile's card, and `drawn` counts the stock cards used."""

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
        """The position before any move."""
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
        """The position after a move. Raises IllegalMove."""
        cards = self.deal.cards
        if move == DRAW and self.drawn < STOCK and not self.won:
            return Position(
                deal=self.deal,
                wrap=self.wrap,
                top=cards[PLACES + self.drawn + 1],
                shape=self.shape,
                drawn=self.drawn + 1,
                run=0,
                longest_run=self.longest_run,
                score=self.score,
            )
        for place, rest in REMOVALS[self.shape]:
            if (
                SLOT_OF[place] == move
                and RANK[cards[place]] in NEIGHBOURS[self.wrap][RANK[self.top]]
            ):
                run = self.run + 1
                bonus = win_points(self.drawn) if rest == EMPTY else 0
                return Position(
                    deal=self.deal,
                    wrap=self.wrap,
                    top=cards[place],
                    shape=rest,
                    drawn=self.drawn,
                    run=run,
                    longest_run=max(self.longest_run, run),
                    score=self.score + card_points(run) + bonus,
                )
        raise IllegalMove("That move cannot be made here.")

    def along(self, line: Line) -> Iterator["Position"]:
        """This position, then the one after each move."""
        position = self
        yield position
        for move in line:
            position = position.after(int(move))
            yield position

    def replay(self, line: Line) -> "Position":
        """The position after every move of a line."""
        *_, last = self.along(line)
        return last

    def spell(self, line: Line) -> list[Card | None]:
        """The card that each move plays, or None for a draw."""
        _, *positions = self.along(line)
        return [position.top if position.run else None for position in positions]
