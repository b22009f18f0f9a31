import asyncio
from weakref import WeakValueDictionary

from bot.engine.rules import Move
from bot.features.practice.model import Wish
from bot.features.practice.service.games import Practice
from bot.features.together import store
from bot.features.together.model import SHARED, NotPrivate, Overtaken, Tap
from bot.game.model import Board, Game, Player
from bot.game.refusals import NotYours, Stale
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.service.serials import seconds_of
from bot.game.store import games
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

JUST_NOW_SECONDS = 5


class SharedBoards:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        practice: Practice,
        finder: Games,
        dealer: Dealer,
        play: Play,
        limit: PostLimit,
    ) -> None:
        self._db, self._clock, self._practice, self._games = db, clock, practice, finder
        self._dealer, self._play, self._limit = dealer, play, limit
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def start(self, player: Player, channel: int, wish: Wish, private: bool | None) -> Board:
        if private:
            raise NotPrivate
        game = (await self._practice.deal(player, wish))._replace(kind=SHARED, private=False)
        async with self._db.transaction(player.id) as tx:
            await self._limit.spend(tx, player.id, channel)
        return await self._dealer.start(player, game)

    async def move(self, player: Player, game_id: int, revision: int, move: Move) -> Board:
        # The revision decides which tap counts. This only lets the other be told whose it was.
        async with self._turns.setdefault(game_id, asyncio.Lock()):
            if not (game := await self._games.load(game_id)).kind.shared:
                raise NotYours(game.kind, None)
            taps = await store.taps(self._db, game_id)
            if all(tap.player != player.id for tap in taps):
                await games.mark_seen(self._db, player.id, game.deal)
                await games.mark_helped(self._db, player.id, game.deal, but=game_id)
            try:
                board = await self._play.move(Player(game.player, ""), game_id, revision, move)
            except Stale as stale:
                tap = next((tap for tap in taps if tap.revision == revision), None)
                if tap and tap.player == player.id:
                    raise
                raise self._overtaken(game, stale.board, tap) from None
            await store.add(self._db, Tap(game_id, revision, len(game.moves), *player[:2]))
            return board

    def _overtaken(self, game: Game, board: Board, tap: Tap | None) -> Overtaken:
        age = self._clock().timestamp() - seconds_of(game.touched or game.id)
        if tap is None or game.revision != tap.revision + 1:
            return Overtaken(board, None, None, age < JUST_NOW_SECONDS)
        card = game._replace(moves="").position().spell(game.moves)[tap.made]
        return Overtaken(board, tap.name, card, age < JUST_NOW_SECONDS)

    async def last_mover(self, board: Board) -> str | None:
        """Not counting moves that were undone."""
        taps = await store.taps(self._db, board.game)
        return next((tap.name for tap in reversed(taps) if tap.made < board.moves_made), None)

    async def everyone(self, board: Board) -> list[str]:
        return list(
            {tap.player: tap.name for tap in await store.taps(self._db, board.game)}.values()
        )
