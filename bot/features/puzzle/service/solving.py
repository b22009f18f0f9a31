"""The solving behind a puzzle. It runs in the helper."""

from collections.abc import Sequence

from bot.engine.deals import Deal
from bot.engine.planner import contrast
from bot.engine.review import review
from bot.engine.rules import Line
from bot.engine.solver import solve
from bot.features.coach.model import Foresight
from bot.features.puzzle.model import Attempt, Miss


def explain(attempt: Attempt) -> Miss:
    """Of the moves that still won, it names the one that was easiest to see."""
    solution = solve(Deal.numbered(attempt.deal), attempt.wrap)
    position, played = attempt.start().replay(attempt.moves[:-1]), int(attempt.moves[-1])
    winning = [move for move in position.moves() if solution.can_win(position.after(move))]
    found = min(filter(None, (contrast(position, played, move) for move in winning)))
    better, worse = position.spell(found.better), position.spell(found.played)
    rest = solution.best_line(position.after(int(found.better[0])))
    answer = attempt.moves[:-1] + found.better[0] + rest
    return Miss(worse[0], better[0], Foresight(found.depth, better, worse), answer)


def lead_ins(games: Sequence[tuple[int, bool, Line]]) -> list[Line | None]:
    """Each game's moves before the one that lost it, if any did."""
    fatal = (review(*game).fatal_move for game in games)
    return [game[2][: move - 1] if move else None for game, move in zip(games, fatal, strict=True)]
