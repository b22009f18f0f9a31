"""The solving behind a puzzle: when it counts as solved, and why a move missed."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.planner import Planner
from bot.engine.pyramid import CARDS_LEFT
from bot.engine.rules import DRAW, Line, Mode, Position
from bot.engine.solver import solve
from bot.features.coach.analysis import explain_mistake
from bot.features.puzzle.model import MOST_CARDS, Attempt, Miss
from bot.game.model import PlayedLine
from bot.game.progress import losing_move_number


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


def explain(attempt: Attempt) -> Miss:
    """Why the attempt's last move lost."""
    solution = solve(Deal.numbered(attempt.deal), attempt.wrap)
    position = attempt.start().replay(attempt.moves[:-1])
    mistake = explain_mistake(solution, position, int(attempt.moves[-1]), Mode.FACE_UP)
    return Miss(mistake=mistake, answer=attempt.moves[:-1] + mistake.best_line)


def lead_ins(games: Sequence[PlayedLine]) -> list[Line | None]:
    """Each game's moves before the one that lost it, or None if no move did."""
    numbers = (
        losing_move_number(Position.start(Deal.numbered(game.deal), game.wrap), game.moves)
        for game in games
    )
    return [game.moves[: n - 1] if n else None for game, n in zip(games, numbers, strict=True)]
