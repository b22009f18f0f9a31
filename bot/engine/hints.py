"""The move to make, and why."""

from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from bot.engine.cards import NEIGHBOURS, RANK, Card
from bot.engine.deals import Deal
from bot.engine.pyramid import CARDS_LEFT, PLACES, REMOVALS, ROWS, SLOT_OF, uncovered
from bot.engine.rules import DRAW, Line, Move, Position
from bot.engine.sight import HIDDEN, Sight
from bot.engine.solver import Solution, solve


class Reason(Enum):
    """Why a hint's move is good. The comments say which fields of `Hint` go with each."""

    WINS = auto()
    RUN = auto()  # `cards` follow in the same run
    UNCOVERS = auto()  # `cards` become exposed
    LOOSENS = auto()  # `cards` are left with one card on them
    FLIPS = auto()  # `amount` face-down cards turn over
    END_RANK = auto()
    DIGS = auto()  # `amount` cards are held up by it
    ONLY_PLAY = auto()
    STUCK = auto()  # after `amount` draws, `cards` are the pile and what to play on it
    PLAY_LOSES = auto()  # `card` is the play on offer
    PLAY_COSTS = auto()  # `card` is the play on offer, and it costs `amount` points


class Hint(NamedTuple):
    """A move, and the facts that explain it."""

    move: Move
    reason: Reason
    card: Card = HIDDEN
    cards: tuple[Card, ...] = ()
    amount: int = 0
    # Face up only, once a win is out of reach:
    lost: bool = False
    last_winnable: int | None = None  # in moves made; None if there never was a win


def face_up_hint(number: int, wrap: bool, line: Line) -> Hint:
    """The move that leads to the best score after `line` on deal `number`, and why."""
    solution = solve(Deal.numbered(number), wrap)
    *earlier, position = solution.start.along(line)
    plan = solution.best_line(position)
    explain = _why_draw if int(plan[0]) == DRAW else _why_play
    hint = explain(solution, position, plan)
    if solution.can_win(position):
        return hint
    alive = len(list(takewhile(solution.can_win, earlier)))
    return hint._replace(lost=True, last_winnable=alive - 1 if alive else None)


def _why_play(solution: Solution, position: Position, plan: Line) -> Hint:
    """The hint for a best line, `plan`, that begins with a play."""
    move, cards = int(plan[0]), position.deal.cards
    after = position.after(move)
    if after.won:
        return Hint(move, Reason.WINS, after.top)
    if run := tuple(filter(None, takewhile(bool, after.spell(plan[1:])))):
        return Hint(move, Reason.RUN, after.top, run)
    if places := uncovered(position.shape, after.shape):
        return Hint(move, Reason.UNCOVERS, after.top, tuple(cards[place] for place in places))
    place = cards.index(after.top)
    row = _ROW_OF[place]
    beneath = [p for p in (place - row - 1, place - row) if p in ROWS[row - 1]]
    return Hint(move, Reason.LOOSENS, after.top, tuple(cards[p] for p in beneath))


def _why_draw(solution: Solution, position: Position, plan: Line) -> Hint:
    """The hint for a best line, `plan`, that begins with a draw."""
    plays = [position.after(move) for move in position.moves() if move != DRAW]
    if plays:
        offer = max(plays, key=solution.reachable)
        if solution.can_win(position) and not solution.can_win(offer):
            return Hint(DRAW, Reason.PLAY_LOSES, offer.top)
        cost = solution.reachable(position) - solution.reachable(offer)
        return Hint(DRAW, Reason.PLAY_COSTS, offer.top, amount=cost)
    draws = len(plan) - len(plan.lstrip(str(DRAW)))
    if draws == len(plan):
        return Hint(DRAW, Reason.STUCK)
    waiting = position.replay(plan[:draws])
    cards = (waiting.top, waiting.after(int(plan[draws])).top)
    return Hint(DRAW, Reason.STUCK, cards=cards, amount=draws)


_ROW_OF = tuple(index for index, row in enumerate(ROWS) for _ in row)
# How many cards cannot be reached until this place is cleared.
_HOLDS_UP = tuple((SLOT_OF[p] + 1) * (_ROW_OF[p] - SLOT_OF[p] + 1) - 1 for p in range(PLACES))


class _Merit(NamedTuple):
    """What makes a face-down play good."""

    flips: int
    end_rank: bool  # without wrap an Ace or King has half the chances to leave
    run: int
    holds_up: int

    @property
    def main_reasons(self) -> tuple[int, bool, int]:
        """A sort key, with the most important reason first. `holds_up` only breaks its ties."""
        return self.flips, self.end_rank, self.run


class _Play(NamedTuple):
    """A card that plays, and the run of showing cards that can follow it."""

    merit: _Merit
    place: int
    run: tuple[Card, ...]


def _weighed_plays(sight: Sight) -> list[_Play]:
    """Every card that plays, with its merit."""
    plays = []
    for place, rest in REMOVALS[sight.shape]:
        if SLOT_OF[place] in sight.moves:
            card = sight.pyramid[place]
            run = _visible_run(sight, rest, card)
            flips = len(uncovered(sight.shape, rest))
            end_rank = len(NEIGHBOURS[sight.wrap][RANK[card]]) == 1
            merit = _Merit(flips=flips, end_rank=end_rank, run=len(run), holds_up=_HOLDS_UP[place])
            plays.append(_Play(merit=merit, place=place, run=run))
    return plays


def looks_worse(sight: Sight, move: Move) -> bool:
    """Face down: whether what is showing was enough to prefer the hint to `move`."""
    # What a card holds up only breaks ties, and is too slight to blame anyone for.
    merits = {SLOT_OF[play.place]: play.merit.main_reasons for play in _weighed_plays(sight)}
    return bool(merits) and merits.get(move) != max(merits.values())


def face_down_hint(sight: Sight) -> Hint:
    """The move that a rule of thumb picks, from the cards showing and nothing else."""
    plays = _weighed_plays(sight)
    if not plays:
        return Hint(DRAW, Reason.STUCK)
    best = max(plays, key=lambda play: (play.merit.main_reasons, play.merit.holds_up))
    merit = best.merit
    move = SLOT_OF[best.place]
    card = sight.pyramid[best.place]
    if CARDS_LEFT[sight.shape] == 1:
        return Hint(move, Reason.WINS, card)
    if merit.flips:
        return Hint(move, Reason.FLIPS, card, amount=merit.flips)
    if merit.end_rank:
        return Hint(move, Reason.END_RANK, card)
    if best.run:
        return Hint(move, Reason.RUN, card, cards=best.run)
    if len(plays) == 1:
        return Hint(move, Reason.ONLY_PLAY, card)
    return Hint(move, Reason.DIGS, card, amount=merit.holds_up)


def _visible_run(sight: Sight, shape: int, top: Card) -> tuple[Card, ...]:
    """The longest run of showing cards that can follow `top`."""
    wanted = NEIGHBOURS[sight.wrap][RANK[top]]
    runs = [
        (card, *_visible_run(sight, rest, card))
        for place, rest in REMOVALS[shape]
        if (card := sight.pyramid[place]) != HIDDEN and RANK[card] in wanted
    ]
    return max(runs, key=len, default=())
