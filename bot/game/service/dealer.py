"""Starting games, and clearing those that were never played."""

from bot.engine.rules import Mode
from bot.game.model import UNPLAYED_DAYS, Board, Game, Player
from bot.game.refusals import Sealed
from bot.game.service.games import Games
from bot.game.service.play import InPlay, Play
from bot.game.service.serials import Serials
from bot.game.store import games
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

# Small, so that a move never waits long behind a sweep.
_SWEEP = 200


class Dealer:
    def __init__(
        self, db: Database, clock: Clock, serials: Serials, finder: Games, play: Play
    ) -> None:
        self._db, self._clock, self._serials = db, clock, serials
        self._games, self._play = finder, play

    async def prepare(self, game: Game) -> InPlay:
        """A new game, ready to store: with its id, its dates and its opening draws."""
        now = int(self._clock().timestamp())
        expires_at = now + UNPLAYED_DAYS * 86400 if game.kind.expires else None
        game = game._replace(id=self._serials.next(), dealt_at=now, expires_at=expires_at)
        state = await self._play.take_up(game)
        return state.at(state.progress)

    async def start(self, player: Player, game: Game, *, resume: bool = True) -> Board:
        """Deal `game`, unless the same button already dealt one.

        Without `resume`, that earlier game stands in only while it is untouched.
        """
        db, kinds = self._db, self._games.kinds
        had_before = bool(await games.had_among(db, player.id, [game.deal]))
        game = game._replace(assisted=game.assisted or had_before)
        while not await games.add(db, (state := await self.prepare(game)).game):
            earlier = game.origin and await games.from_origin(db, kinds, player.id, game.origin)
            if earlier:
                if resume or earlier.revision == 0:
                    return await self._play.resume(player, earlier.id)
                game = game._replace(origin=None)
        if had_before:
            # A second board of a deal gives away what a face-down one is hiding.
            await games.mark_helped(db, player.id, game.deal, Mode.FACE_DOWN)
        return await self._play.show(player, state)

    async def replay(self, player: Player, game_id: int) -> Board:
        """The deal of any game, from its start.

        A sealed one only after one's own try, and only if the replay would be sealed too.
        """
        game, now = await self._games.load(game_id), self._clock()
        again, tried = game.again(player.id, f"replay:{game_id}"), game.player == player.id
        if game.sealed_until(now) and not (tried and game.outcome and again.sealed_until(now)):
            raise Sealed
        return await self.start(player, again)

    async def clear_unplayed(self) -> None:
        now = int(self._clock().timestamp())
        cleared = _SWEEP
        while cleared == _SWEEP:
            async with self._db.transaction() as tx:
                cleared = await games.clear_expired(tx, now, _SWEEP)
