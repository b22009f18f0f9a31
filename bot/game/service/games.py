"""Finding the game that a button names, if it is the presser's and still as the button saw it."""

from collections.abc import Sequence
from datetime import timedelta

from bot.game.kinds import Kind
from bot.game.model import Game, Outcome, Player
from bot.game.refusals import GameGone, NotYours, Stale
from bot.game.service.boards import Boards
from bot.game.service.endings import Endings
from bot.game.store import games
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

# How far the clocks of two processes may differ without undoing each other's work.
_SKEW = timedelta(minutes=5)


class Games:
    def __init__(
        self, db: Database, clock: Clock, kinds: Sequence[Kind], boards: Boards, endings: Endings
    ) -> None:
        self._db, self._clock, self._boards, self._endings = db, clock, boards, endings
        self.kinds = {kind.name: kind for kind in kinds}

    async def load(self, game_id: int) -> Game:
        """First ends a game whose time has run out, or reopens one that a wrong clock ended."""
        game = await games.load(self._db, self.kinds, game_id)
        if game is None:
            raise GameGone
        if game.is_overdue(self._clock()):
            await self._endings.finish(game, game.position(), Outcome.CLOSED)
            return await self.load(game_id)
        if game.outcome is Outcome.CLOSED and game.sealed_until(self._clock() + _SKEW):
            await self._endings.reopen(game)
            return await self.load(game_id)
        return game

    def _check_owner(self, player: Player, game: Game) -> None:
        if game.player != player.id:
            raise NotYours(game.kind, None if game.sealed_until(self._clock()) else game.id)

    async def own(self, player: Player, game_id: int, revision: int | None = None) -> Game:
        self._check_owner(player, game := await self.load(game_id))
        if revision is not None and revision != game.revision:
            raise Stale(await self._boards.of(game))
        return game

    async def live(self, player: Player, game_id: int, revision: int) -> Game:
        game = await self.own(player, game_id, revision)
        if game.outcome:
            raise Stale(await self._boards.of(game))
        return game

    async def own_or_shared(self, player: Player, game_id: int) -> Game:
        if not (game := await self.load(game_id)).kind.shared:
            self._check_owner(player, game)
        return game

    async def finished(self, player: Player, game_id: int, revision: int) -> Game:
        """A shared one is anybody's to look back on, and they have then had its deal."""
        game = await self.own_or_shared(player, game_id)
        if revision != game.revision or not game.outcome:
            raise Stale(await self._boards.of(game))
        if game.player != player.id:
            await games.mark_seen(self._db, player.id, game.deal)
        return game._replace(player=player.id)

    async def stale(self, player: Player, game_id: int) -> Stale:
        return Stale(await self._boards.of(await self.own(player, game_id)))
