"""The cards on the table, and what advice marks on them."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.pyramid import SLOTS
from bot.engine.rules import Move
from bot.engine.sight import Sight


@dataclass(frozen=True, kw_only=True)
class Marks:
    """What a picture points out. Other styles cross out moves too, and say the rest in words."""

    line: tuple[Card | None, ...] = ()  # a whole game's cards are numbered; None is a draw
    crossed: tuple[Move, ...] = ()  # moves that lose the game, or points
    blameless: Move | None = None  # the player's move, where it was no fault
    theirs: Move | None = None  # another player's move
    better: Move | None = None
    run: tuple[Card, ...] = ()  # the card that a run is played on, and then its own
    hinted: Move | None = None


NO_MARKS = Marks()


@dataclass(frozen=True, kw_only=True)
class Table:
    """Everything that is drawn of a position, which is only what its player may see."""

    sight: Sight
    gone: tuple[Card, ...] = ()  # face down, the cards that have been on the pile
    height: int = SLOTS  # fewer rows are for a puzzle or a lesson, which never had more
    live: bool = True  # a move is still to be made
    compact: bool = False  # there is much text beside it, so it has no empty line
    marks: Marks = NO_MARKS
