"""The solving behind a review. It runs in the worker."""

from bot.engine.deals import Deal
from bot.engine.hints import face_down_hint, looks_worse
from bot.engine.planner import contrast
from bot.engine.review import review
from bot.engine.rules import Mode, Move, Position
from bot.engine.sight import see
from bot.engine.solver import Solution, solve
from bot.features.coach.model import Analysis, Lookahead, ReviewLine, VisibleClue
from bot.game.model import PlayedLine


def _reason(
    solution: Solution, position: Position, played: Move, mode: Mode
) -> Lookahead | VisibleClue:
    """Why the move `played` lost the game."""
    if mode is Mode.FACE_DOWN:
        sight = see(position, mode)
        hint = face_down_hint(sight)
        could_tell = looks_worse(sight, played) and solution.can_win(position.after(hint.move))
        return VisibleClue(hint=hint if could_tell else None)
    found = contrast(position, played, solution.best_move(position))
    assert found  # with the whole stock in view, only the better move clears the pyramid
    return Lookahead(
        depth=found.depth, better=position.spell(found.better), played=position.spell(found.played)
    )


def analyse(game: PlayedLine) -> Analysis:
    """Everything that a review says about a game."""
    line = game.moves
    solution = solve(Deal.numbered(game.deal), game.wrap)
    found = review(game.deal, game.wrap, line)
    positions = list(solution.start.along(line))
    sights = {slip.number: see(positions[slip.number - 1], game.mode) for slip in found.slips}
    lines = {ReviewLine.OWN: line, ReviewLine.BEST: found.best_line}
    if not found.fatal:
        return Analysis(review=found, lines=lines, rescue_score=None, reason=None, sights=sights)
    made = found.fatal.number - 1
    lines[ReviewLine.RESCUE] = line[:made] + solution.best_line(positions[made])
    reason = _reason(solution, positions[made], int(line[made]), game.mode)
    return Analysis(
        review=found, lines=lines, rescue_score=found.reachable[made], reason=reason, sights=sights
    )


def best_move(game: PlayedLine) -> Move:
    solution = solve(Deal.numbered(game.deal), game.wrap)
    return solution.best_move(solution.start.replay(game.moves))
