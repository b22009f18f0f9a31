"""Starting a shared board, and taking anyone's moves on it."""

from dataclasses import replace

from bot.engine.rules import Move
from bot.features.practice.model import DealOptions
from bot.features.practice.service.practice import Practice
from bot.features.together import store
from bot.features.together.model import SHARED, AlreadyDealt, NotPrivate, SharedTap, TapTooLate
from bot.game.ids import seconds_of
from bot.game.model import Board, Game, Player
from bot.game.refusals import NotYours, Stale
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.service.post_limit import PostLimit
from bot.game.store import games as game_store
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.locks import KeyedLocks

JUST_NOW_SECONDS = 5


class SharedBoards:
    """Plays shared boards as their starters' games, and records who made each tap."""

    def __init__(
        self,
        *,
        db: Database,
        clock: Clock,
        practice: Practice,
        games: Games,
        dealer: Dealer,
        play: Play,
        limit: PostLimit,
        members: Members,
    ) -> None:
        self._db = db
        self._clock = clock
        self._practice = practice
        self._games = games
        self._dealer = dealer
        self._play = play
        self._limit = limit
        self._members = members
        self._game_locks = KeyedLocks()

    async def start(
        self, player: Player, channel: int, options: DealOptions, *, private: bool | None
    ) -> Board:
        if private:
            raise NotPrivate
        return await self._deal(player, channel, options)

    async def another(self, player: Player, channel: int, game_id: int) -> Board | None:
        """A new shared board with the rules of this one. None if this one is not shared."""
        last = await self._games.own_or_shared(player, game_id)
        if not last.kind.shared:
            return None
        options = DealOptions(mode=last.mode, difficulty=last.difficulty, wrap=last.wrap)
        origin = f"after:{game_id}"
        async with self._game_locks[game_id]:
            if await game_store.from_origin(self._db, self._games.kinds, player.id, origin):
                raise AlreadyDealt
            return await self._deal(player, channel, options, origin)

    async def withdraw(self, game_id: int) -> None:
        """Let New game be pressed again, when the board that it dealt could not be posted."""
        await game_store.forget_origin(self._db, game_id)

    async def _deal(
        self, player: Player, channel: int, options: DealOptions, origin: str | None = None
    ) -> Board:
        await self._members.check_not_hidden(player)
        game = await self._practice.deal(player, options)
        game = replace(game, kind=SHARED, private=False, origin=origin)
        async with self._db.transaction(player.id) as tx:
            await self._limit.spend(tx, player.id, channel)
        return await self._dealer.start(player, game)

    async def move(self, player: Player, game_id: int, revision: int, move: Move) -> Board:
        # The revision decides which tap counts. The lock only lets the loser be told whose it was.
        async with self._game_locks[game_id]:
            game = await self._games.load(game_id)
            if not game.kind.shared:
                raise NotYours(game.kind, None)
            await self._members.check_not_hidden(player)
            taps = await store.taps(self._db, game_id, player.server)
            if all(tap.player != player.id for tap in taps):
                await game_store.mark_seen(self._db, player.id, game.deal)
                await game_store.mark_open_games_assisted(
                    self._db, player.id, game.deal, except_game=game_id
                )
            try:
                board = await self._play.move(
                    Player(id=game.player, name=""), game_id, revision, move
                )
            except Stale as stale:
                tap = next((tap for tap in taps if tap.revision == revision), None)
                if tap and tap.player == player.id:
                    raise  # their own tap was doubled
                raise self._too_late(game, stale.board, tap) from None
            await store.add(
                self._db,
                SharedTap(
                    game=game_id,
                    revision=revision,
                    made=len(game.moves),
                    player=player.id,
                    name=player.name,
                ),
            )
            return board

    def _too_late(self, game: Game, board: Board, tap: SharedTap | None) -> TapTooLate:
        age = self._clock().timestamp() - seconds_of(game.touched or game.id)
        if tap is None or game.revision != tap.revision + 1:
            return TapTooLate(board, None, None, age < JUST_NOW_SECONDS)
        card = replace(game, moves="").position().spell(game.moves)[tap.made]
        return TapTooLate(board, tap.name, card, age < JUST_NOW_SECONDS)

    async def taps(self, game: int, shown_on: int | None = None) -> list[SharedTap]:
        """Every tap on a board, in order, including those that were undone."""
        return await store.taps(self._db, game, shown_on)
