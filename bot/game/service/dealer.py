"""Starting games, and clearing those that were never played."""

from dataclasses import dataclass, replace

from bot.engine.rules import Mode
from bot.game.ids import IdGenerator
from bot.game.model import UNPLAYED_DAYS, Board, Game, Player
from bot.game.refusals import Sealed
from bot.game.service.games import Games
from bot.game.service.help import Help
from bot.game.service.play import GameState, Play
from bot.game.store import games as game_store
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database

# Expired games are deleted in small batches, so that a move never waits long behind them.
_CLEARED_AT_ONCE = 200


@dataclass
class Dealer:
    """Creates games."""

    _db: Database
    _clock: Clock
    _ids: IdGenerator
    _games: Games
    _play: Play
    _help: Help

    async def prepare(self, game: Game) -> GameState:
        """A new game, ready to store: with its id, its dates and its opening draws."""
        now = unix_seconds(self._clock)
        expires_at = now + UNPLAYED_DAYS * 86400 if game.kind.expires else None
        game = replace(game, id=self._ids.next(), dealt_at=now, expires_at=expires_at)
        state = await self._play.load_state(game)
        return state.at(state.progress)

    async def start(self, player: Player, game: Game, *, resume: bool = True) -> Board:
        """Store `game` and show it. If its `origin` has already dealt a game, show that instead.

        Without `resume`, the earlier game is shown only while no move has been made in it.
        Another board of a deal is help, so this may raise CountAtStake.
        """
        seen_before = bool(await game_store.seen_among(self._db, player.id, [game.deal]))
        if seen_before and not await self._from_same_origin(game):
            await self._help.check(self._db, player.id, game.deal, wanted=game)
        game = replace(game, assisted=game.assisted or seen_before)
        while True:
            state = await self.prepare(game)
            if await game_store.add(self._db, state.game):
                break
            # Either its origin is taken or, very rarely, another process took the same id.
            if earlier := await self._from_same_origin(game):
                if resume or earlier.revision == 0:
                    return await self._play.resume(player, earlier.id)
                game = replace(game, origin=None)
        if seen_before:
            await game_store.mark_helped(self._db, player.id, game.deal)
            # A second board of a deal gives away the cards of a face-down one.
            await game_store.mark_open_games_assisted(
                self._db, player.id, game.deal, Mode.FACE_DOWN
            )
            # It would also be a rehearsal for a game that allows only one try.
            one_try = [kind for kind in self._games.kinds.values() if kind.one_try]
            await game_store.mark_open_tries_assisted(self._db, one_try, player.id, game.deal)
        return await self._play.show(player, state)

    async def _from_same_origin(self, game: Game) -> Game | None:
        if game.origin is None:
            return None
        return await game_store.from_origin(self._db, self._games.kinds, game.player, game.origin)

    async def replay(
        self, player: Player, game_id: int, mode: Mode | None = None, *, wrap: bool | None = None
    ) -> Board:
        """Start a new game on the deal of any game, under its rules unless others are given.

        A sealed deal may be replayed only by a player whose own game of it has ended.
        """
        game = await self._games.load(game_id)
        if game.sealed_until(self._clock()) and not (game.player == player.id and game.outcome):
            raise Sealed
        again = game.again(player.id, f"replay:{game_id}")
        if mode is not None and wrap is not None and (mode, wrap) != (game.mode, game.wrap):
            again = replace(again, mode=mode, wrap=wrap, difficulty=None, best=None)
        return await self.start(player, again)

    async def clear_unplayed(self) -> None:
        """Delete the games that expired without a move."""
        now = unix_seconds(self._clock)
        cleared = _CLEARED_AT_ONCE
        while cleared == _CLEARED_AT_ONCE:
            async with self._db.transaction() as tx:
                cleared = await game_store.clear_expired(tx, now, _CLEARED_AT_ONCE)
