"""`escalator-bot solve`."""

import json
from collections.abc import Iterable
from itertools import groupby
from textwrap import fill

import click

from bot.cli.pasted_deals import PastedDeal, pasted_deals
from bot.engine.deals import Deal
from bot.engine.grading import grade, reference_chance
from bot.engine.pyramid import MASKS, PLACES, ROWS
from bot.engine.reading import looks_like_cards
from bot.engine.rules import Mode, Position
from bot.engine.solver import Solution, most_cleared
from bot.errors import Unreadable


def table_lines(position: Position) -> list[str]:
    """A position's pyramid, pile and stock, as lines of text."""
    cards = position.deal.cards
    left = MASKS[position.shape]
    rows = [[cards[p] if left >> p & 1 else " ." for p in row] for row in ROWS if left >> row.start]
    return [
        *("  " * (len(rows) + 1 - len(row)) + "  ".join(row) for row in rows),
        f"Pile        {position.top}",
        f"Stock       {' '.join(cards[PLACES + 1 + position.drawn :])}",
    ]


def moves_text(label: str, line: list[str]) -> str:
    runs = [(move, len(list(same))) for move, same in groupby(line)]
    moves = " ".join(f"{move}*{times}" if times > 1 else move for move, times in runs)
    return fill(moves, 80, initial_indent=label.ljust(12), subsequent_indent=" " * 12)


def _readable(name: str, deal: Deal, best: int, line: list[str], *, wrap: bool) -> str:
    cleared = most_cleared(deal, wrap)
    up = grade(deal, wrap, Mode.FACE_UP)
    down = grade(deal, wrap, Mode.FACE_DOWN)
    verdict = "Winnable" if cleared == PLACES else f"Not winnable: at most {cleared} of 28 cards"
    difficulty = f"{up}{'' if down else ', face up only'}" if up else "shuffle"
    return "\n".join(
        [
            f"{name}{', with wrap' if wrap else ''}",
            *table_lines(Position.start(deal, wrap)),
            f"Verdict     {verdict}",
            f"Difficulty  {difficulty} (the reference player wins "
            f"{reference_chance(deal, wrap):.1%})",
            f"Best score  {best}",
            moves_text("Best line", line),
            "",
        ]
    )


def _answer(pasted: PastedDeal, *, wrap: bool, as_json: bool) -> str:
    number, deal = pasted.read()
    solution = Solution(deal, wrap)
    line = [card or "draw" for card in solution.start.spell(solution.best_line(solution.start))]
    if not as_json:
        name = f"Deal #{number}" if number else "Your deal"
        return _readable(name, deal, solution.best_score, line, wrap=wrap)
    cleared = most_cleared(deal, wrap)
    answer = {
        "deal": number,
        "wrap": wrap,
        "cards": deal.cards,
        "winnable": cleared == PLACES,
        "most_cleared": cleared,
        "best_score": solution.best_score,
        "reference_chance": round(reference_chance(deal, wrap), 6),
        "line": line,
    }
    return json.dumps(answer, separators=(",", ":"))


def solve_all(arguments: Iterable[str], *, wrap: bool, as_json: bool) -> bool:
    """Solve and print each deal. An unreadable one is named, and makes it return False."""
    solved = unreadable = 0
    for pasted in pasted_deals(arguments):
        where = pasted.where
        text = pasted.text
        try:
            click.echo(_answer(pasted, wrap=wrap or pasted.wrap, as_json=as_json))
            solved += 1
        except Unreadable as error:
            quoted = "" if looks_like_cards(text) else f", {text.strip()[:40]!r}"
            click.echo(f"{where}{quoted}: {error}", err=True)
            unreadable += 1
    if not solved and not unreadable:
        raise Unreadable("Standard input held no deals. Give one a line.")
    return not unreadable
