"""The solving behind a puzzle. It runs in the worker."""

from collections.abc import Sequence

from bot.engine.cards import RANK, Card
from bot.engine.deals import Deal
from bot.engine.review import review
from bot.engine.rules import Line, Mode
from bot.engine.solver import solve
from bot.features.coach.model import Mistake
from bot.features.coach.service.analysis import explain_mistake
from bot.features.puzzle.model import LONG_RUN, Attempt, Idea, Miss
from bot.game.model import PlayedLine


def _idea_of(mistake: Mistake, rescue: Sequence[Card | None]) -> Idea | None:
    """What a losing move overlooked, given the cards of the winning line. None is a draw."""
    played = mistake.played
    better = rescue[0]
    if played:
        following = rescue[rescue.index(played) + 1 :][:1]
        if any(card and card[0] in "AK" for card in following) and played[0] in "2Q":
            return Idea.SAVE
        if better is None:
            return Idea.PASS
        if RANK[better] == RANK[played]:
            return Idea.TWINS
    return Idea.RUN if len(rescue) >= LONG_RUN and all(rescue[:LONG_RUN]) else None


def explain(attempt: Attempt) -> Miss:
    """Why the attempt's last move lost."""
    solution = solve(Deal.numbered(attempt.deal), attempt.wrap)
    position = attempt.start().replay(attempt.moves[:-1])
    mistake = explain_mistake(solution, position, int(attempt.moves[-1]), Mode.FACE_UP)
    return Miss(
        mistake=mistake,
        idea=_idea_of(mistake, position.spell(mistake.rescue)),
        answer=attempt.moves[:-1] + mistake.rescue,
    )


def lead_ins(games: Sequence[PlayedLine]) -> list[Line | None]:
    """Each game's moves before the one that lost it, or None if no move did."""
    found = []
    for game in games:
        fatal_move = review(game.deal, game.wrap, game.moves).fatal_move
        found.append(game.moves[: fatal_move - 1] if fatal_move else None)
    return found
