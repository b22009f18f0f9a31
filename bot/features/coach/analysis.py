"""The solving behind a review, which runs in the worker, and stepping through its lines."""

from collections.abc import Sequence, Set
from itertools import chain, groupby

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.review import review
from bot.engine.rules import DRAW, Line, Mode, Move, Position
from bot.engine.scoring import is_winning
from bot.engine.sight import see
from bot.engine.solver import Solution, solve, winnable_from
from bot.features.coach import model
from bot.game.model import Game, PlayedLine
from bot.game.progress import gone_by, is_forced, visible_clue


def missed_run(position: Position, best_line: Line, played: Card | None) -> model.MissedRun | None:
    """The run in which the line plays that card, or after a draw the one that it plays at once."""
    for draws, run in enumerate(best_line.split(str(DRAW))):
        cards = tuple(filter(None, position.spell(run)))
        if played is None or played in cards:
            return (
                model.MissedRun(draws=draws, pile=position.top, cards=cards) if cards[1:] else None
            )
        position = position.replay(run)
        if DRAW in position.moves():
            position = position.after(DRAW)
    return None


def first_steps(cards: Sequence[Card | None]) -> tuple[Card | None, ...]:
    """As much of a line as is shown at once. None is a draw."""
    steps = [list(same) for _card, same in groupby(cards)]
    return tuple(chain.from_iterable(steps[: model.MOST_STEPS]))


def _face_up(solution: Solution, position: Position, move: Move) -> model.Mistake:
    line = solution.best_line(position)
    (played,) = position.spell(str(move))
    return model.Mistake(
        move=move,
        played=played,
        best_line=line,
        better=first_steps(position.spell(line)),
        reason=missed_run(position, line, played),
    )


def _face_down(solution: Solution, position: Position, move: Move) -> model.Mistake:
    clue = visible_clue(position, move)
    first = clue.move if clue else solution.best_move(position)
    (played,) = position.spell(str(move))
    return model.Mistake(
        move=move,
        played=played,
        best_line=str(first) + solution.best_line(position.after(first)),
        better=tuple(position.spell(str(first))),
        reason=model.VisibleClue(hint=clue),
    )


def explain_mistake(
    solution: Solution, position: Position, move: Move, mode: Mode
) -> model.Mistake:
    """Explain a move that loses the game. Face up, it may be one that only costs points."""
    return (_face_up if mode is Mode.FACE_UP else _face_down)(solution, position, move)


def analyse(game: PlayedLine) -> model.Analysis:
    """Everything that a review says about a game.

    A loss's best line keeps to its moves for as long as they could win. Any other is perfect.
    """
    line = game.moves
    found = review(game.deal, game.wrap, line)
    solution = solve(Deal.numbered(game.deal), game.wrap)
    best_line = found.best_line
    mistake = None
    if slip := model.worst_slip(found) if game.mode is Mode.FACE_UP else found.fatal:
        before = line[: slip.number - 1]
        position = solution.start.replay(before)
        mistake = explain_mistake(solution, position, int(line[len(before)]), game.mode)
        if found.fatal:
            best_line = before + mistake.best_line
    end = solution.start.replay(line)
    if not end.over and is_winning(found.reachable[-1]):
        best_line = line + solution.best_line(end)
    return model.Analysis(
        review=found,
        lines={model.ReviewLine.OWN: line, model.ReviewLine.BEST: best_line},
        best_score=solution.start.replay(best_line).score,
        mistake=mistake,
    )


def stops_along(game: Game, moves: Line, turning_points: Set[int]) -> list[int]:
    """The steps that the arrows lead to: face up a run at a time, and face down each choice."""
    if game.mode is Mode.FACE_DOWN:
        positions = enumerate(game.start().along(moves[:-1]))
        return sorted({len(moves), *(at for at, position in positions if not is_forced(position))})
    cards = game.start().spell(moves)
    stops = [0]
    for at in range(1, len(moves) + 1):
        ends_a_run = at == len(moves) or (cards[at - 1] and not cards[at])
        is_full = len(first_steps(cards[stops[-1] : at + 1])) == at - stops[-1]
        if ends_a_run or is_full or at in turning_points:
            stops.append(at)
    return stops


def step_at(
    game: Game, line: model.ReviewLine, moves: Line, made: int, stops: Sequence[int] = ()
) -> model.ReviewStep:
    """The position after `made` moves, or at the end. Its run reaches to the next of `stops`."""
    made = min(made, len(moves))
    until = next((stop for stop in stops if stop > made), made)
    position = game.start().replay(moves[:made])
    coming = moves[made : made + 1]
    return model.ReviewStep(
        line=line,
        made=made,
        sight=see(position, game.mode),
        gone=gone_by(position, game.mode),
        move=int(coming) if coming else None,
        card=next(iter(position.spell(coming)), None),
        run=tuple(position.spell(moves[made:until])),
        can_win=not position.over and winnable_from(position),
    )
