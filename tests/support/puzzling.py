"""Ways to solve and to miss a puzzle."""

import re
from collections import deque

from bot.engine.solver import solve
from bot.features.puzzle.model import AttemptState
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.attempts import Attempts
from bot.features.puzzle.service.solving import is_solved
from bot.game.progress import is_forced


def _taps_to_miss(start, solution):
    """The fewest moves that end in a losing one, without solving the puzzle on the way."""
    waiting = deque([(start, "")])
    while True:
        position, found = waiting.popleft()
        if found and is_solved(start, position):
            continue
        for move in position.moves():
            tapped = found if is_forced(position) else found + str(move)
            if not solution.can_win(position.after(move)):
                return tapped
            waiting.append((position.after(move), tapped))


def taps(start, miss=False):
    """The answer's choices until any play wins, or the quickest way to miss."""
    solution, found = solve(start.deal, start.wrap), ""
    if miss:
        return _taps_to_miss(start, solution)
    for position in start.along(solution.best_line(start)[:-1]):
        if found and is_solved(start, position):
            break
        found += "" if is_forced(position) else str(solution.best_move(position))
    return found


def number_of(screen):
    return int(re.search(r" #(\d+)", screen.text)[1])


def taps_for(screen, miss=False):
    return taps(catalogue.puzzle(number_of(screen)).position(), miss)


def rating_on(screen):
    return int(re.search(r"Rating \*\*(\d+)", screen.text)[1])


async def attempt(services, shown, miss=False):
    for move in taps(shown.attempt.start().replay(shown.attempt.moves), miss):
        now = shown.attempt
        shown = await services.get(Attempts).move(now.player, now.key, now.revision, int(move))
    assert shown.attempt.state is (AttemptState.FAILED if miss else AttemptState.SOLVED)
    return shown
