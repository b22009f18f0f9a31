"""When a puzzle counts as solved. It ends as soon as the rest is obvious."""

from bot.engine.cards import Card
from bot.engine.planner import Planner
from bot.engine.pyramid import CARDS_LEFT
from bot.engine.rules import DRAW, Position
from bot.features.puzzle.model import MOST_CARDS


def is_one_move(start: Position) -> bool:
    """Whether any move that keeps the win solves it. Such a position is a player's own mistake."""
    return CARDS_LEFT[start.shape] > MOST_CARDS


def is_solved(start: Position, position: Position) -> bool:
    """Whether a position that can be won ends the puzzle, because any play now wins it."""
    return is_one_move(start) or Planner(position.deal, position.wrap).casual_chance(position) == 1


def rest_of(position: Position) -> tuple[Card | None, ...]:
    """One way to finish from a position where any play wins. None is a draw."""
    cards: list[Card | None] = []
    while not position.over:
        move = next((move for move in position.moves() if move != DRAW), DRAW)
        position = position.after(move)
        cards.append(None if move == DRAW else position.top)
    return tuple(cards)
