"""The rules of each kind of game. Code asks these what is allowed, never which kind a game is."""

from dataclasses import dataclass
from typing import NewType

# Something that finished games count for, such as stats. The feature that records it declares it.
ResultCategory = NewType("ResultCategory", str)
STATS = ResultCategory("stats")


@dataclass(frozen=True, eq=False, kw_only=True)
class Kind:
    """What one kind of game allows, such as practice, a daily or a race."""

    name: str  # as stored
    undo: bool
    hints: bool
    one_try: bool  # the button that dealt it brings it back for ever, and never deals again
    expires: bool  # it is cleared if it is never played
    counts_for: frozenset[ResultCategory]
    ends_when_unsealed: bool = False  # an unfinished game then ends as it stands
    auto_draw: bool = False  # Auto-draw is on, whatever its player's setting
    stops_losing_moves: bool = False  # each is crossed out instead, so the game is always won
    shared: bool = False  # anyone may move, so the board names no owner
    number_at_end: bool = False  # the deal's number shows only once the game is over
    resumes: bool = False  # a bare /escalator brings it back, and its second chance
    offer_resume: bool = False  # /escalator offers a way back to it while it is unfinished
    can_challenge: bool = False
    new_game_keeps_rules: bool = False  # New game keeps its mode, difficulty and wrap
    replayed_as: "Kind | None" = None  # the kind of a further game of its deal, if not its own


PRACTICE = Kind(
    name="practice",
    undo=True,
    hints=True,
    one_try=False,
    expires=True,
    counts_for=frozenset({STATS}),
    resumes=True,
    can_challenge=True,
    new_game_keeps_rules=True,
)
