"""The solving behind a review. It runs in the helper."""

from bot.engine.deals import Deal
from bot.engine.hints import face_down_hint, looks_worse
from bot.engine.planner import contrast
from bot.engine.review import review
from bot.engine.rules import Line, Mode, Move, Position
from bot.engine.sight import see
from bot.engine.solver import Solution, solve
from bot.features.coach.model import Analysis, Blame, Foresight, Track


def _reason(solution: Solution, position: Position, played: Move, mode: Mode) -> Foresight | Blame:
    if mode is Mode.FACE_DOWN:
        hint = face_down_hint(sight := see(position, mode))
        could_tell = looks_worse(sight, played) and solution.can_win(position.after(hint.move))
        return Blame(hint if could_tell else None)
    found = contrast(position, played, solution.best_move(position))
    assert found  # with the whole stock in view, only the better move clears the pyramid
    return Foresight(found.depth, position.spell(found.better), position.spell(found.played))


def analyse(number: int, wrap: bool, mode: Mode, line: Line) -> Analysis:
    solution, found = solve(Deal.numbered(number), wrap), review(number, wrap, line)
    positions = list(solution.start.along(line))
    sights = {slip.number: see(positions[slip.number - 1], mode) for slip in found.slips}
    lines = {Track.OWN: line, Track.BEST: found.best_line}
    if not found.fatal:
        return Analysis(found, lines, None, None, sights)
    made = found.fatal.number - 1
    lines[Track.RESCUE] = line[:made] + solution.best_line(positions[made])
    reason = _reason(solution, positions[made], int(line[made]), mode)
    return Analysis(found, lines, found.reachable[made], reason, sights)


def best_move(number: int, wrap: bool, line: Line) -> Move:
    solution = solve(Deal.numbered(number), wrap)
    return solution.best_move(solution.start.replay(line))
