"""Moves, undo and giving up."""

from collections import OrderedDict

from bot.engine.rules import Move, Position
from bot.game.model import Board, Game, Outcome, Player, kept_by_undo
from bot.game.refusals import NothingToUndo
from bot.game.service.boards import Boards
from bot.game.service.endings import Endings
from bot.game.service.games import Games
from bot.game.service.move_log import MoveLog
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

REMEMBERED_GAMES = 2000


class Play:
    def __init__(
        self, db: Database, clock: Clock, finder: Games, boards: Boards, endings: Endings
    ) -> None:
        self._clock, self._games, self._boards, self._endings = clock, finder, boards, endings
        self._log = MoveLog(db)
        # Spares a move its read and its replay. An entry is only ever a guess that the save then
        # checks against the stored revision, so it is safe beside other processes.
        self._recent: OrderedDict[int, tuple[Game, Position]] = OrderedDict()

    async def _before_move(
        self, player: Player, game_id: int, revision: int
    ) -> tuple[Game, Position]:
        if recent := self._recent.pop(game_id, None):
            game = recent[0]
            same = (game.player, game.revision) == (player.id, revision)
            if same and not game.is_overdue(self._clock()):
                return recent
        game = await self._games.live(player, game_id, revision)
        return game, game.position()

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
            raise await self._games.stale(player, game_id)
        self._recent[game_id] = game, position
        if len(self._recent) > REMEMBERED_GAMES:
            self._recent.popitem(last=False)
        return await self._boards.of(game, position, style)

    async def show(self, player: Player, game_id: int, revision: int) -> Board:
        return await self._boards.of(await self._games.live(player, game_id, revision))

    async def give_up(self, player: Player, game_id: int, revision: int) -> Board:
        game = await self._games.live(player, game_id, revision)
        return await self._finish(player, game, game.position(), Outcome.GAVE_UP)

    async def undo(self, player: Player, game_id: int, revision: int, keep: int) -> Board:
        """Go back to the position after `keep` moves."""
        game = await self._games.own(player, game_id, revision)
        most = kept_by_undo(len(game.moves), game.outcome)
        if not game.kind.undo or most is None or keep > most:
            raise NothingToUndo
        game = game._replace(moves=game.moves[:keep], assisted=True, expires_at=None)
        return await self._games.amend(player, game)

    async def _finish(
        self, player: Player, game: Game, position: Position, outcome: Outcome
    ) -> Board:
        finished = await self._endings.finish(game, position, outcome, player.name)
        if finished is None:
            raise await self._games.stale(player, game.id)
        return await self._boards.of(finished, position)
