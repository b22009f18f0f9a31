"""Each player's one ranked try at a date."""

from contextlib import suppress

from bot.engine.review import review
from bot.features.daily import store
from bot.features.daily.model import RANKED, Ranked, Try, TryUsed, day_of
from bot.features.daily.service.deals import DailyDeals
from bot.game import days
from bot.game.days import Day
from bot.game.model import Board, Player
from bot.game.refusals import GameGone
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Ending
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.store import games, servers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql


async def record_try(tx: Sql, ending: Ending) -> None:
    game, position = ending.game, ending.position
    # A look-up: everyone plays the same deal, so its solution stays in the solver's cache.
    fatal_move = None if position.won else review(game.deal, game.wrap, game.moves).fatal_move
    perfect = position.score == game.best
    await store.finish_try(tx, day_of(game), game.player, position.score, perfect, fatal_move)


class Tries:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        deals: DailyDeals,
        finder: Games,
        dealer: Dealer,
        play: Play,
    ) -> None:
        self._db, self._clock, self._deals = db, clock, deals
        self._games, self._dealer, self._play = finder, dealer, play

    async def today(self, player: Player) -> Day:
        """The date where the player is."""
        return days.today(self._clock(), (await servers.load(self._db, player.server)).zone)

    async def play(self, player: Player, today: Day | None = None) -> Ranked:
        """Starts, resumes or shows today's try. Pass `today` if the clock was already read."""
        day = await self.today(player) if today is None else today
        await servers.join(self._db, player)
        while (board := await self.find(player, day)) is None:
            await self._begin(player, day)
        others = (tried for tried in await self.unfinished(player) if tried.day != day)
        return Ranked(board, next(others, None))

    async def unfinished(self, player: Player) -> list[Try]:
        return await store.open_tries(self._db, player.id, days.last_closed(self._clock()))

    async def find(self, player: Player, day: Day) -> Board | None:
        tried = await store.find_try(self._db, day, player.id)
        return await self._play.resume(player, tried.game) if tried else None

    async def _begin(self, player: Player, day: Day) -> None:
        daily = await self._deals.of(day)
        game = (await self._dealer.prepare(daily.game(player.id, RANKED))).game
        async with self._db.transaction(player.id) as tx:
            if await store.is_spent(tx, day, daily.digest(player.id)):
                raise TryUsed
            if await store.find_try(tx, day, player.id) is None and await games.add(tx, game):
                await store.add_try(tx, day, player.id, game.id)

    async def is_waiting(self, player: Player) -> bool:
        """Whether today's daily is still to be played or finished."""
        tried = await store.find_try(self._db, await self.today(player), player.id)
        return tried is None or tried.score is None

    async def close_overdue(self) -> None:
        """Record, as they stand, the tries that were unfinished when their date closed."""
        last = days.last_closed(self._clock())
        for game_id in await store.unfinished_games(self._db, last):
            with suppress(GameGone):
                await self._games.load(game_id)
        await store.clear_spent(self._db, last)

    async def keep_spent(self, tx: Sql, player: int) -> None:
        """So that deleting one's data buys no second try."""
        for tried in await store.tries_since(tx, player, days.last_closed(self._clock()) + 1):
            if daily := await store.load(tx, tried.day):
                await store.mark_spent(tx, daily.day, daily.digest(player))
