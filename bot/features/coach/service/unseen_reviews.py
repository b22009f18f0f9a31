"""The latest daily whose full review has opened, until its player has seen it."""

from contextlib import suppress

from cachetools import TTLCache

from bot.features.daily import store as daily_store
from bot.game import days
from bot.game.days import Day
from bot.game.model import Game
from bot.game.refusals import GameGone
from bot.game.service.games import Games
from bot.game.store import games as game_store
from bot.platform.clock import Clock
from bot.platform.database.sql import Database


class UnseenReviews:
    """Every move of a daily asks, so answers are kept for a few minutes."""

    def __init__(self, db: Database, clock: Clock, games: Games) -> None:
        self._db = db
        self._clock = clock
        self._games = games
        self._known: TTLCache[tuple[int, Day], Game | None] = TTLCache(10_000, ttl=300)

    async def of(self, player: int) -> Game | None:
        closed = days.last_closed(self._clock())
        with suppress(KeyError):
            return self._known[player, closed]
        game = None
        if tried := await daily_store.latest_try(self._db, player, closed):
            with suppress(GameGone):
                game = await self._games.load(tried.game)
        unseen = self._known[player, closed] = game if game and not game.reviewed else None
        return unseen

    async def mark_seen(self, game: Game) -> None:
        if not game.reviewed:
            await game_store.mark_reviewed(self._db, game)
        self._known.pop((game.player, days.last_closed(self._clock())), None)
