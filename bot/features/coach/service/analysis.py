"""The solving behind a review: why a move lost, and how to win instead. It runs in the worker."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, groupby, pairwise

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.pyramid import ROWS
from bot.engine.review import review
from bot.engine.rules import Mode, Move, Position
from bot.engine.solver import Solution, solve, stranded_cards
from bot.features.coach.model import (
    MOST_STEPS,
    Analysis,
    Mistake,
    ReviewLine,
    StrandedCard,
    VisibleClue,
)
from bot.game.model import PlayedLine
from bot.game.progress import visible_clue

_MOST_CHANCES = 2


def _piles_under(solution: Solution, start: Position) -> dict[Card, set[Card]]:
    """For each card, those that it is played on in the winning lines from `start`."""
    piles: dict[Card, set[Card]] = defaultdict(set)
    waiting = [start]
    seen = set()
    while waiting:
        position = waiting.pop()
        for after in filter(solution.can_win, map(position.after, position.moves())):
            piles[after.top].add(position.top)
            if (state := (after.shape, after.drawn, after.top)) not in seen:
                seen.add(state)
                waiting.append(after)
    return piles


def _stranded_card(solution: Solution, position: Position, move: Move) -> StrandedCard | None:
    """A card that the move strands, and that had only one or two chances before it."""
    cards = position.deal.cards
    stranded = stranded_cards(position.after(move))
    # A card under a stranded one is stranded too, which explains nothing.
    under = {
        cards[place]
        for row, below in pairwise(ROWS)
        for place, first in zip(row, below, strict=False)
        if stranded & {cards[first], cards[first + 1]}
    }
    piles = _piles_under(solution, position)
    card = min(stranded - under, key=lambda card: (len(piles[card]), -cards.index(card)))
    needed = tuple(sorted(piles[card], key=cards.index))
    return StrandedCard(card=card, needed=needed) if len(needed) <= _MOST_CHANCES else None


def first_steps(cards: Sequence[Card | None]) -> tuple[Card | None, ...]:
    """As much of a line as is shown at once. None is a draw."""
    steps = [list(same) for _card, same in groupby(cards)]
    return tuple(chain.from_iterable(steps[:MOST_STEPS]))


def _face_up(solution: Solution, position: Position, move: Move) -> Mistake:
    line = solution.best_line(position)
    (played,) = position.spell(str(move))
    return Mistake(
        move=move,
        played=played,
        winning_line=line,
        better=first_steps(position.spell(line)),
        reason=_stranded_card(solution, position, move),
    )


def _face_down(solution: Solution, position: Position, move: Move) -> Mistake:
    clue = visible_clue(position, move)
    first = clue.move if clue else solution.best_move(position)
    (played,) = position.spell(str(move))
    return Mistake(
        move=move,
        played=played,
        winning_line=str(first) + solution.best_line(position.after(first)),
        better=tuple(position.spell(str(first))),
        reason=VisibleClue(hint=clue),
    )


def explain_mistake(solution: Solution, position: Position, move: Move, mode: Mode) -> Mistake:
    """Explain a move that turns a position that can be won into one that cannot."""
    return (_face_up if mode is Mode.FACE_UP else _face_down)(solution, position, move)


def analyse(game: PlayedLine) -> Analysis:
    """Everything that a review says about a game."""
    line = game.moves
    found = review(game.deal, game.wrap, line)
    lines = {ReviewLine.OWN: line, ReviewLine.BEST: found.best_line}
    if not found.fatal:
        return Analysis(review=found, lines=lines, mistake=None)
    solution = solve(Deal.numbered(game.deal), game.wrap)
    made = found.fatal.number - 1
    position = solution.start.replay(line[:made])
    mistake = explain_mistake(solution, position, int(line[made]), game.mode)
    return Analysis(review=found, lines=lines, mistake=mistake)
