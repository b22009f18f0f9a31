"""Stepping through a line of play."""

from collections.abc import Set

from bot.engine.rules import Line, Mode
from bot.engine.sight import see
from bot.engine.solver import winnable_from
from bot.features.coach.model import ReviewLine, ReviewStep
from bot.features.coach.service.analysis import first_steps
from bot.game.model import Game
from bot.game.progress import gone_by, is_forced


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


def step_at(game: Game, line: ReviewLine, moves: Line, made: int, until: int) -> ReviewStep:
    position = game.start().replay(moves[:made])
    coming = moves[made : made + 1]
    return ReviewStep(
        line=line,
        made=made,
        sight=see(position, game.mode),
        gone=gone_by(position, game.mode),
        move=int(coming) if coming else None,
        card=next(iter(position.spell(coming)), None),
        run=tuple(position.spell(moves[made:until])),
        can_win=not position.over and winnable_from(position),
    )
