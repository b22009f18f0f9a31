"""Whether a deal is fair: few of a mixed field tie, skill usually wins, and its label is true."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TypeAlias

from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.hints import face_down_hint
from bot.engine.planner import Planner
from bot.engine.rules import Mode, Position
from bot.engine.scoring import is_winning
from bot.engine.sight import see
from bot.engine.telling import casual_scores, is_telling

# The field is the casual player, and a planner of each of these depths who slips.
FIELD_DEPTHS = (0, 1, 2, 3, 5, 8)
_LARGEST_TIE = 0.25
_SKILL_WINS = 0.7
_FEWEST_WINS = {Difficulty.EASY: 0.45, Difficulty.NORMAL: 0.25, Difficulty.HARD: 0.0}
_MOST_WINS = {Difficulty.EASY: 1.0, Difficulty.NORMAL: 0.6, Difficulty.HARD: 0.35}
# These two are for an easy face-down deal.
_FEWEST_REFERENCE_WINS = 0.5
_MOST_CASUAL_WINS = 0.25

_Scores: TypeAlias = dict[int, float]  # the chance of each final score


@dataclass(frozen=True, kw_only=True)
class FieldResults:
    """How the field does on a face-up deal. Each figure is an exact chance."""

    largest_tie: float  # the share of the field that has its commonest score
    skill_wins: float  # depth 5 or 8 outscores the casual player, or depth 0 or 1
    wins: float


def _mixed(*players: _Scores) -> _Scores:
    mixed: _Scores = defaultdict(float)
    for scores in players:
        for score, chance in scores.items():
            mixed[score] += chance / len(players)
    return mixed


def _outscores(better: _Scores, worse: _Scores) -> float:
    return round(
        sum(better[high] * worse[low] for high in better for low in worse if high > low), 12
    )


def _wins(scores: _Scores) -> float:
    return round(sum(chance for score, chance in scores.items() if is_winning(score)), 12)


def field_results(deal: Deal) -> FieldResults:
    """How the field does on a deal, face up and without wrap."""
    planner = Planner(deal, wrap=False)
    start = Position.start(deal, wrap=False)
    casual = casual_scores(deal, wrap=False)
    at_depth = {depth: planner.slipping_scores(start, depth) for depth in FIELD_DEPTHS}
    field = _mixed(casual, *at_depth.values())
    return FieldResults(
        largest_tie=round(max(field.values()), 12),
        skill_wins=_outscores(
            _mixed(at_depth[5], at_depth[8]), _mixed(casual, at_depth[0], at_depth[1])
        ),
        wins=_wins(field),
    )


def _sensible_play_wins_face_down(deal: Deal) -> bool:
    position = start = Position.start(deal, wrap=False)
    while not position.over:
        position = position.after(face_down_hint(see(position, Mode.FACE_DOWN)).move)
    reference = Planner(deal, wrap=False).slipping_scores(start, depth=None)
    casual = casual_scores(deal, wrap=False)
    return (
        position.won
        and _wins(reference) >= _FEWEST_REFERENCE_WINS
        and _outscores(reference, casual) >= _SKILL_WINS
        and _wins(casual) <= _MOST_CASUAL_WINS
    )


def is_fair(deal: Deal, mode: Mode, difficulty: Difficulty) -> bool:
    """Whether a deal of this difficulty is fit to be a daily. Any deal is a fair shuffle."""
    if difficulty is Difficulty.SHUFFLE:
        return True
    if not is_telling(deal, mode):
        return False
    if mode is Mode.FACE_DOWN:  # the harder ones are lotteries, whichever is chosen
        return difficulty is not Difficulty.EASY or _sensible_play_wins_face_down(deal)
    field = field_results(deal)
    return (
        field.largest_tie <= _LARGEST_TIE
        and field.skill_wins >= _SKILL_WINS
        and _FEWEST_WINS[difficulty] <= field.wins <= _MOST_WINS[difficulty]
    )
