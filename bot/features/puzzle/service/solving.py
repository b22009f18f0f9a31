"""The solving behind a puzzle. It runs in the worker."""

from collections.abc import Sequence

from bot.engine.deals import Deal
from bot.engine.planner import contrast
from bot.engine.review import review
from bot.engine.rules import Line
from bot.engine.solver import solve
from bot.features.coach.model import Lookahead
from bot.features.puzzle.model import Attempt, Miss
from bot.game.model import PlayedLine


def explain(attempt: Attempt) -> Miss:
    """Why the attempt's last move lost. Of the moves that won, it names the easiest to see."""
    solution = solve(Deal.numbered(attempt.deal), attempt.wrap)
    position = attempt.start().replay(attempt.moves[:-1])
    played = int(attempt.moves[-1])
    winning = [move for move in position.moves() if solution.can_win(position.after(move))]
    contrasts = filter(None, (contrast(position, played, move) for move in winning))
    found = min(contrasts, key=lambda each: (each.depth, each.better))
    better = position.spell(found.better)
    worse = position.spell(found.played)
    rest = solution.best_line(position.after(int(found.better[0])))
    answer = attempt.moves[:-1] + found.better[0] + rest
    return Miss(
        played=worse[0],
        better=better[0],
        lookahead=Lookahead(depth=found.depth, better=better, played=worse),
        answer=answer,
    )


def lead_ins(games: Sequence[PlayedLine]) -> list[Line | None]:
    """Each game's moves before the one that lost it, or None if no move did."""
    found = []
    for game in games:
        fatal_move = review(game.deal, game.wrap, game.moves).fatal_move
        found.append(game.moves[: fatal_move - 1] if fatal_move else None)
    return found
