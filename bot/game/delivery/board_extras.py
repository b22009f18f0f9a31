"""Looking up what features add to a board, before it is drawn."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import TypeAlias

from bot.errors import DatabaseUnavailable
from bot.game.kinds import Kind
from bot.game.model import Board, Player
from bot.game.views.board_parts import NO_EXTRAS, Extras

# It calls its feature's service, and passes the result to a view.
LookUp: TypeAlias = Callable[[Player, Board], Awaitable[Extras | None]]


async def _gather(look_ups: Iterable[LookUp], player: Player, board: Board) -> Extras:
    found = NO_EXTRAS
    for look_up in look_ups:
        with suppress(DatabaseUnavailable):  # the move is saved, so its board must be shown
            if more := await look_up(player, board):
                found |= more
    return found


class BoardExtras:
    """Asks the features, once for each answer, however often its board is then drawn."""

    def __init__(self) -> None:
        self._while_playing: dict[Kind, list[LookUp]] = defaultdict(list)
        self._at_end: dict[Kind, list[LookUp]] = defaultdict(list)
        self._in_review: list[LookUp] = []

    def while_playing(self, kinds: Iterable[Kind], look_up: LookUp) -> None:
        for kind in kinds:
            self._while_playing[kind].append(look_up)

    def at_end(self, kinds: Iterable[Kind], look_up: LookUp) -> None:
        for kind in kinds:
            self._at_end[kind].append(look_up)

    def in_review(self, look_up: LookUp) -> None:
        """Add buttons to a game's review, and lines to what it says of the losing move."""
        self._in_review.append(look_up)

    async def of(self, player: Player, board: Board) -> Extras:
        look_ups = (self._at_end if board.outcome else self._while_playing)[board.kind]
        return await _gather(look_ups, player, board)

    async def review(self, player: Player, board: Board) -> Extras:
        return await _gather(self._in_review, player, board)
