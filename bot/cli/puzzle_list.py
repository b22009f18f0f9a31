"""`escalator-bot puzzles`."""

import json
from collections.abc import Sequence

import click

from bot.cli.solving import moves_text, table_lines
from bot.engine.rules import Position
from bot.engine.solver import Solution
from bot.features.puzzle.model import NoSuchPuzzle
from bot.features.puzzle.service import catalogue


def _as_json(number: int) -> str:
    puzzle = catalogue.puzzle(number)
    start = Position.start(puzzle.position().deal, wrap=False)
    fields = {
        "puzzle": number,
        "deal": puzzle.deal,
        "before": [card or "draw" for card in start.spell(puzzle.before)],
        "depth": puzzle.depth,
        "ideas": [str(idea.name).lower() for idea in puzzle.ideas],
    }
    return json.dumps(fields, separators=(",", ":"))


def _heading(number: int) -> str:
    puzzle = catalogue.puzzle(number)
    return (
        f"Puzzle #{number}: deal {puzzle.deal}, move {len(puzzle.before) + 1}, depth {puzzle.depth}"
    )


def _in_full(number: int) -> str:
    position = catalogue.puzzle(number).position()
    line = position.spell(Solution(position.deal, wrap=False).best_line(position))
    answer = moves_text("Answer", [card or "draw" for card in line])
    return "\n".join([_heading(number), *table_lines(position), answer, ""])


def print_puzzles(typed: Sequence[str], *, as_json: bool) -> bool:
    """Print these puzzles, or list them all. A bad number is named, and makes it return False."""
    if not typed:
        for number in catalogue.numbers():
            click.echo(_as_json(number) if as_json else _heading(number))
    all_read = True
    for text in typed:
        try:
            click.echo((_as_json if as_json else _in_full)(catalogue.read_puzzle_number(text)))
        except NoSuchPuzzle as error:
            why = f"is not a puzzle's number. They run from 1 to {error.last:,}."
            click.echo(f"{text[:40]!r} {why}", err=True)
            all_read = False
    return all_read
