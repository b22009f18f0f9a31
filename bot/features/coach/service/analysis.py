"""The solving behind a review: why a move lost, and how to win instead. It runs in the worker."""

from bot.engine.cards import NEIGHBOURS, RANK, Card
from bot.engine.deals import Deal
from bot.engine.hints import face_down_hint, looks_worse
from bot.engine.review import review
from bot.engine.rules import Mode, Move, Position
from bot.engine.sight import see
from bot.engine.solver import Solution, solve, stranded_cards
from bot.features.coach.model import Analysis, Mistake, ReviewLine, StrandedCard, VisibleClue
from bot.game.model import PlayedLine


def _piles_under(solution: Solution, card: Card, start: Position) -> set[Card]:
    """The cards that winning lines from `start` play `card` on. It stops once it has found two."""
    piles: set[Card] = set()
    waiting = [start]
    seen = set()
    while waiting and len(piles) < 2:
        position = waiting.pop()
        for after in map(position.after, position.moves()):
            state = (after.shape, after.drawn, after.top)
            if after.top == card:
                piles |= {position.top} if solution.can_win(after) else set()
            elif state not in seen:
                seen.add(state)
                waiting += [after] if solution.can_win(after) else []
    return piles


def _face_up(solution: Solution, position: Position, move: Move) -> Mistake:
    """Of the cards that the move strands, this names the first that the best line clears."""
    rescue = solution.best_line(position)
    cards = position.spell(rescue)
    stranded = stranded_cards(position.after(move))
    card = next(card for card in filter(None, cards) if card in stranded)
    piles = _piles_under(solution, card, position)
    reason = StrandedCard(
        card=card,
        ranks=NEIGHBOURS[position.wrap][RANK[card]],
        needed=piles.pop() if len(piles) == 1 else None,
    )
    (played,) = position.spell(str(move))
    better = tuple(cards[: cards.index(card) + 1])
    return Mistake(move=move, played=played, rescue=rescue, better=better, reason=reason)


def _face_down(solution: Solution, position: Position, move: Move) -> Mistake:
    """It was a choice if the cards showing pointed to another move, and that one keeps the win."""
    sight = see(position, Mode.FACE_DOWN)
    hint = face_down_hint(sight)
    could_tell = looks_worse(sight, move) and solution.can_win(position.after(hint.move))
    first = hint.move if could_tell else solution.best_move(position)
    (played,) = position.spell(str(move))
    return Mistake(
        move=move,
        played=played,
        rescue=str(first) + solution.best_line(position.after(first)),
        better=tuple(position.spell(str(first))),
        reason=VisibleClue(hint=hint if could_tell else None),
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
