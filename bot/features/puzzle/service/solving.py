"""The solving behind a puzzle. It runs in the worker."""

from collections.abc import Sequence

from bot.engine.deals import Deal
from bot.engine.rules import Line, Mode
from bot.engine.solver import solve
from bot.features.coach.service.analysis import explain_mistake, losing_move_number
from bot.features.puzzle.model import Attempt, Miss
from bot.game.model import PlayedLine


def explain(attempt: Attempt) -> Miss:
    """Why the attempt's last move lost."""
    solution = solve(Deal.numbered(attempt.deal), attempt.wrap)
    position = attempt.start().replay(attempt.moves[:-1])
    mistake = explain_mistake(solution, position, int(attempt.moves[-1]), Mode.FACE_UP)
    return Miss(mistake=mistake, answer=attempt.moves[:-1] + mistake.winning_line)


def lead_ins(games: Sequence[PlayedLine]) -> list[Line | None]:
    """Each game's moves before the one that lost it, or None if no move did."""
    numbers = map(losing_move_number, games)
    return [game.moves[: n - 1] if n else None for game, n in zip(games, numbers, strict=True)]
