"""Loading the game that a button names, and checking that the presser may use it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.ids import seconds_of
from bot.game.kinds import STATS, Kind
from bot.game.model import Game, Outcome, Player
from bot.game.refusals import GameGone, GameLost, NotYours, Stale
from bot.game.service.boards import Boards
from bot.game.service.endings import Endings
from bot.game.store import games as game_store
from bot.platform import installation
from bot.platform.clock import Clock
from bot.platform.database.sql import Database


@dataclass
class Games:
    """Loads games. Its methods raise GameGone, NotYours or Stale when a press cannot go ahead."""

    _db: Database
    _clock: Clock
    _kinds: Sequence[Kind]
    _boards: Boards
    _endings: Endings

    def __post_init__(self) -> None:
        self.kinds = {kind.name: kind for kind in self._kinds}
        self.kinds_in_stats = [kind for kind in self._kinds if STATS in kind.counts_for]

    async def load(self, game_id: int) -> Game:
        """Any player's game. One whose time has run out is ended first."""
        game = await game_store.load(self._db, self.kinds, game_id)
        if game is None:
            is_lost = await installation.has_lost(self._db, seconds_of(game_id))
            raise GameLost if is_lost else GameGone
        if game.is_overdue(self._clock()):
            await self._endings.finish(game, game.position(), Outcome.CLOSED)
            return await self.load(game_id)
        return game

    async def own(
        self, player: Player, game_id: int, revision: int | None = None, *, or_shared: bool = False
    ) -> Game:
        """The player's own game, which must be at `revision` if that is given."""
        game = await self.load(game_id)
        if game.player != player.id and not (or_shared and game.kind.shared):
            raise NotYours(game.kind, None if game.sealed_until(self._clock()) else game.id)
        if revision is not None and revision != game.revision:
            raise Stale(await self._boards.of(game))
        return game

    async def live(
        self, player: Player, game_id: int, revision: int, *, or_shared: bool = False
    ) -> Game:
        """The player's own game, unfinished and at `revision`."""
        game = await self.own(player, game_id, revision, or_shared=or_shared)
        if game.outcome:
            raise Stale(await self._boards.of(game))
        return game

    async def finished(self, player: Player, game_id: int, revision: int) -> Game:
        """A finished game, as this player's.

        Whoever looks at a shared one has then seen its deal.
        """
        game = await self.own(player, game_id, or_shared=True)
        if revision != game.revision or not game.outcome:
            raise Stale(await self._boards.of(game))
        if game.player != player.id:
            await game_store.mark_seen(self._db, player.id, game.deal)
        return replace(game, player=player.id)

    async def stale(self, game_id: int) -> Stale:
        """The refusal for a press that lost a race with another, holding the current board."""
        return Stale(await self._boards.of(await self.load(game_id)))
