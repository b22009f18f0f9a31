"""Each player's one ranked try at a date."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeAlias

from bot.engine.rules import Position
from bot.features.daily import model, store
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.streaks import Streaks
from bot.game import days
from bot.game.model import Board, Game, Player
from bot.game.refusals import GameGone
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Ending
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.store import games as game_store
from bot.game.store import servers
from bot.platform.admission import Busy
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql

Listener: TypeAlias = Callable[[Sql, Player, days.Day], Awaitable[None]]


def result_of(game: Game, position: Position) -> model.TryResult:
    """The result of a try that has ended."""
    return model.TryResult(
        player=game.player,
        day=model.day_of(game),
        score=position.score,
        perfect=position.score == game.best,
        began_at=game.dealt_at,
        finished=game.touched or game.id,
    )


async def record_try(tx: Sql, ending: Ending) -> None:
    await store.finish_try(tx, result_of(ending.game, ending.position))


@dataclass
class Tries:
    """Begins and finds ranked tries, and ends those that their date's close overtakes."""

    _db: Database
    _clock: Clock
    _deals: DailyDeals
    _games: Games
    _dealer: Dealer
    _play: Play
    _members: Members
    _streaks: Streaks
    _listeners: list[Listener] = field(default_factory=list)

    def listen(self, listener: Listener) -> None:
        """Call `listener` with each player who begins a try, in the transaction that stores it."""
        self._listeners.append(listener)

    async def today(self, player: Player) -> days.Day:
        """The date where the player is."""
        return days.today(self._clock(), (await servers.load(self._db, player.server)).zone)

    async def play(self, player: Player, today: days.Day | None = None) -> model.RankedBoard:
        """Start, resume or show today's try. Pass `today` if the clock was already read.

        While yesterday's is unfinished and still counts here, that comes back instead.
        """
        day = await self.today(player) if today is None else today
        tries = await store.tries_after(self._db, player.id, min(self._last_closed(), day - 1))
        closed = self._last_closed()
        others = [t for t in tries if t.day != day and t.day > closed and t.score is None]
        for tried in others:
            if tried.day < day and (until := await self._counts_until(player, tried.day)):
                earlier = await self._play.resume(player, tried.game)
                return model.RankedBoard(board=earlier, counts_until=until)
        board = None
        if all(tried.day != day for tried in tries):
            board = await self._begin(player, day)
        if board is None:
            await self._members.join(player)
            board = await self.find(player, day)
        if board is None:
            raise model.TryUsed
        if board.second_chance and board.offers_second_chance:
            board = await self._play.resume(player, board.second_chance)
        return model.RankedBoard(board=board, unfinished=next(iter(others), None))

    async def _counts_until(self, player: Player, day: days.Day) -> datetime | None:
        """Until when the moves of a try count where the player is. None if they no longer do."""
        zones = days.ZoneHistory(zone="UTC")
        if player.server:
            listing = (await servers.listings(self._db, player.id)).get(player.server)
            began_at = await store.dealt_at(self._db, player.id, day)
            if listing is None or not listing.takes(day, began_at):
                return None
            zones = listing.zones
        until = min(zones.settles_at(day), days.closes(day))
        return until if self._clock() < until else None

    async def outlook(self, player: Player, day: days.Day) -> model.Outlook:
        """What the end screen of that date's try says besides its result."""
        zone = (await servers.load(self._db, player.server)).zone
        latest = max(days.today(self._clock(), zone), day)
        return model.Outlook(
            streak=(await self._streaks.of_player(player.id, player.server)).current,
            next_begins=None if await self.is_unplayed(player) else days.begins(latest + 1, zone),
        )

    def _last_closed(self) -> days.Day:
        return days.last_closed(self._clock())

    async def unfinished(self, player: Player) -> list[model.Try]:
        """The player's tries that can still be played, the latest first."""
        tries = await store.tries_after(self._db, player.id, self._last_closed())
        return [tried for tried in tries if tried.score is None]

    async def find(self, player: Player, day: days.Day) -> Board | None:
        tried = await store.find_try(self._db, day, player.id)
        return await self._play.resume(player, tried.game) if tried else None

    async def _begin(self, player: Player, day: days.Day) -> Board | None:
        """Store a new try, or return None if the player has had theirs.

        A whole server may be here at once, so the transaction is kept short.
        """
        daily = await self._deals.of(day)
        state = await self._dealer.prepare(daily.game(player.id, model.RANKED))
        membership = await self._members.of(player)
        async with self._db.transaction(player.id) as tx:
            if not await store.add_try(tx, daily, state.game):
                return None
            if not await game_store.add(tx, state.game):
                raise Busy  # another process took the same id in the same instant
            await self._members.enrol(tx, player, membership)
            for listener in self._listeners:
                await listener(tx, player, day)
        return await self._play.show(player, state)

    async def is_unplayed(self, player: Player) -> bool:
        """Whether today's daily is still to be played or finished."""
        today = await self.today(player)
        if tried := await store.find_try(self._db, today, player.id):
            return tried.score is None
        return not await store.is_spent(self._db, today, player.id)

    async def close_overdue(self) -> datetime:
        """Record, as they stand, the tries that were unfinished when their date closed."""
        last = self._last_closed()
        for game_id in await store.unfinished_games(self._db, last):
            with suppress(GameGone):
                await self._games.load(game_id)  # loading an overdue game ends it
        await store.clear_spent(self._db, last)
        return days.closes(last + 1)

    async def remember_tries(self, tx: Sql, player: int) -> None:
        """Keep a player's open tries used when they delete their data."""
        for tried in await store.tries_after(tx, player, self._last_closed()):
            if daily := await store.load(tx, tried.day):
                await store.SPENT.add(tx, daily.day, player, salt=daily.deal)
