"""The shipped puzzles. A puzzle's number is its line, so lines are only ever added."""

import re
from functools import cache
from importlib.resources import files

from bot.engine.reading import read_number
from bot.errors import Unreadable
from bot.features.puzzle.model import Idea, NoSuchPuzzle, Puzzle


@cache
def _lines() -> list[bytes]:
    return (files(__package__) / "puzzles.txt").read_bytes().splitlines()


def numbers() -> range:
    return range(1, len(_lines()) + 1)


def puzzle(number: int) -> Puzzle:
    if number not in numbers():
        raise NoSuchPuzzle(len(numbers()))
    deal, before, depth, luck, ideas = _lines()[number - 1].split()
    return Puzzle(
        deal=int(deal),
        before=before.decode(),
        depth=int(depth),
        luck=float(luck),
        ideas=Idea(int(ideas)),
    )


def read_puzzle_number(text: str) -> int:
    """A puzzle's number, as people type or paste it."""
    try:
        number = read_number(re.sub(r"(?i)puzzle", "", text, count=1))
    except Unreadable:
        number = 0
    if number not in numbers():
        raise NoSuchPuzzle(len(numbers()))
    return number
