"""Moves, undo and giving up."""

from collections import OrderedDict

from bot.engine.rules import Move, Position
from bot.errors import Refused
from bot.service.move_log import MoveLog
from bot.service.table import Table, position_of
from bot.service.values import Board, Player, kept_by_undo
from bot.store.games import Game, Kind, Outcome

REMEMBERED_GAMES = 2000


class Play:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._log = MoveLog(table.db)
        # Spares a move its read and its replay. An entry is only ever a guess that the save then
        # checks against the stored revision, so it is safe beside other processes.
        self._recent: OrderedDict[int, tuple[Game, Position]] = OrderedDict()

    async def _before_move(
        self, player: Player, game_id: int, revision: int
    ) -> tuple[Game, Position]:
        if recent := self._recent.pop(game_id, None):
            game = recent[0]
            same = (game.player, game.revision) == (player.id, revision)
            if same and not self._table.is_overdue(game):
                return recent
        game = await self._table.live(player, game_id, revision)
        return game, position_of(game)

    async def move(self, player: Player, game_id: int, revision: int, move: Move) -> Board:
        game, position = await self._before_move(player, game_id, revision)
        position = position.after(move)
        moves = game.moves + str(move)
        if position.over:
            outcome = Outcome.WON if position.won else Outcome.LOST
            return await self._finish(player, game._replace(moves=moves), position, outcome)
        game = game._replace(moves=moves, revision=revision + 1, expires_at=None)
        style = await self._log.save(game)
        if style is None:
            raise await self._table.stale(player, game_id)
        self._recent[game_id] = game, position
        if len(self._recent) > REMEMBERED_GAMES:
            self._recent.popitem(last=False)
        return await self._table.board(player, game, position, style)

    async def show(self, player: Player, game_id: int, revision: int) -> Board:
        return await self._table.board(player, await self._table.live(player, game_id, revision))

    async def give_up(self, player: Player, game_id: int, revision: int) -> Board:
        game = await self._table.live(player, game_id, revision)
        return await self._finish(player, game, position_of(game), Outcome.GAVE_UP)

    async def undo(self, player: Player, game_id: int, revision: int, keep: int) -> Board:
        """Go back to the position after `keep` moves."""
        game = await self._table.own(player, game_id, revision)
        if game.kind is not Kind.PRACTICE:
            raise Refused("Only practice games have Undo.")
        most = kept_by_undo(len(game.moves), game.outcome)
        if most is None or not 0 <= keep <= most:
            raise Refused("There is nothing to undo.")
        game = game._replace(moves=game.moves[:keep], assisted=True, expires_at=None)
        return await self._table.amend(player, game)

    async def _finish(
        self, player: Player, game: Game, position: Position, outcome: Outcome
    ) -> Board:
        finished = await self._table.finish(game, position, outcome, player.name)
        if finished is None:
            raise await self._table.stale(player, game.id)
        return await self._table.board(player, finished, position)
