"""The rules of each kind of game. Code asks these what is allowed, never which kind a game is."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, NewType

if TYPE_CHECKING:
    from bot.game.model import Game

# Something that finished games count for. The feature that keeps it declares it.
Ledger = NewType("Ledger", str)
STATS = Ledger("stats")


@dataclass(frozen=True, eq=False, kw_only=True)
class Kind:
    name: str  # as stored
    undo: bool
    hints: bool  # but never while the deal is sealed
    one_try: bool  # the button that dealt it brings it back for ever, and never deals again
    expires: bool  # it is cleared if it is never played
    counts_for: frozenset[Ledger]
    # Until this moment nothing shows the deal's number or its best line.
    sealed_until: Callable[["Game"], datetime] | None = None
    ends_when_unsealed: bool = False
    sealed_review: bool = False  # a little of its review may be seen while it is sealed
    auto_draw: bool = False  # whatever its player's setting
    shared: bool = False  # anyone may move, so it is nobody's to name
    number_at_end: bool = False  # the deal's number shows only once the game is over
    resumes: bool = False  # a bare /escalator brings it back
    pointed_to: bool = False  # /escalator offers a way back to it while it is unfinished
    can_challenge: bool = False
    passes_on_rules: bool = False  # New game keeps its mode, difficulty and wrap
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
    passes_on_rules=True,
)
