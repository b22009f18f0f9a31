"""The solving behind a review. It runs in the worker."""

from bot.engine.deals import Deal
from bot.engine.review import review
from bot.engine.rules import Move
from bot.engine.solver import solve
from bot.features.coach.model import Analysis, ReviewLine
from bot.features.coach.service.mistakes import explain_mistake
from bot.game.model import PlayedLine


def analyse(game: PlayedLine) -> Analysis:
    """Everything that a review says about a game."""
    line = game.moves
    found = review(game.deal, game.wrap, line)
    lines = {ReviewLine.OWN: line, ReviewLine.BEST: found.best_line}
    if not found.fatal:
        return Analysis(review=found, lines=lines, rescue_score=None, mistake=None)
    solution = solve(Deal.numbered(game.deal), game.wrap)
    made = found.fatal.number - 1
    position = solution.start.replay(line[:made])
    mistake = explain_mistake(solution, position, int(line[made]), game.mode)
    lines[ReviewLine.RESCUE] = line[:made] + mistake.rescue
    score = position.replay(mistake.rescue).score
    return Analysis(review=found, lines=lines, rescue_score=score, mistake=mistake)


def best_move(game: PlayedLine) -> Move:
    solution = solve(Deal.numbered(game.deal), game.wrap)
    return solution.best_move(solution.start.replay(game.moves))
