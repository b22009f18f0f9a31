"""The solving behind a puzzle. It runs in the worker."""

from collections.abc import Sequence

from bot.engine.deals import Deal
from bot.engine.rules import Line, Mode, Position
from bot.engine.solver import solve
from bot.features.coach.service.analysis import explain_mistake
from bot.features.puzzle.model import Attempt, Miss
from bot.game.model import PlayedLine
from bot.game.progress import losing_move_number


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
