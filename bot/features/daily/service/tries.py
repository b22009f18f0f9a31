"""Each player's one ranked try at a date."""

import asyncio
from contextlib import suppress
from datetime import datetime

from bot.engine.review import review
from bot.engine.rules import Position
from bot.features.daily import store
from bot.features.daily.model import RANKED, Ranked, Score, Try, TryUsed, day_of
from bot.features.daily.service.deals import DailyDeals
from bot.game import days
from bot.game.days import Day
from bot.game.model import Board, Game, Player
from bot.game.refusals import GameGone
from bot.game.service.dealer import Dealer
from bot.game.service.endings import Ending
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.service.play import Play
from bot.game.store import games, servers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.rush import Busy


def score_of(game: Game, position: Position, began_at: int | None = None) -> Score:
    # A look-up: everyone plays the same deal, so its solution stays in the solver's cache.
    fatal_move = None if position.won else review(game.deal, game.wrap, game.moves).fatal_move
    result = (position.score, position.score == game.best, fatal_move)
    return Score(game.player, day_of(game), *result, began_at, game.touched or game.id)


async def record_try(tx: Sql, ending: Ending) -> None:
    await store.finish_try(tx, score_of(ending.game, ending.position))


async def retract_try(tx: Sql, game: Game) -> None:
    await store.reopen_try(tx, day_of(game), game.player)


class Tries:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        deals: DailyDeals,
        finder: Games,
        dealer: Dealer,
        play: Play,
        members: Members,
    ) -> None:
        self._members = members
        self._db, self._clock, self._deals = db, clock, deals
        self._games, self._dealer, self._play = finder, dealer, play

    async def today(self, player: Player) -> Day:
        """The date where the player is."""
        return days.today(self._clock(), (await servers.load(self._db, player.server)).zone)

    async def next_begins(self, player: Player) -> datetime:
        return days.next_begins(self._clock(), (await servers.load(self._db, player.server)).zone)

    async def play(self, player: Player, today: Day | None = None) -> Ranked:
        """Starts, resumes or shows today's try. Pass `today` if the clock was already read."""
        day = await self.today(player) if today is None else today
        tries = await store.open_tries(self._db, player.id, min(self._last_closed(), day - 1))
        board = None if any(tried.day == day for tried in tries) else await self._begin(player, day)
        if board is None:
            await self._members.join(player)
            board = await self.find(player, day)
        if board is None:
            raise TryUsed
        return Ranked(board, next((t for t in tries if t.day != day and t.score is None), None))

    def _last_closed(self) -> Day:
        return days.last_closed(self._clock())

    async def unfinished(self, player: Player) -> list[Try]:
        tries = await store.open_tries(self._db, player.id, self._last_closed())
        return [tried for tried in tries if tried.score is None]

    async def find(self, player: Player, day: Day) -> Board | None:
        tried = await store.find_try(self._db, day, player.id)
        return await self._play.resume(player, tried.game) if tried else None

    async def _begin(self, player: Player, day: Day) -> Board | None:
        """None if they have had their try. A whole server may be here at once, so it is brief."""
        daily = await self._deals.of(day)
        state = await self._dealer.prepare(daily.game(player.id, RANKED))
        membership = await self._members.of(player)
        async with self._db.transaction(player.id) as tx:
            if not await store.add_try(tx, daily, state.game):
                return None
            if not await games.add(tx, state.game):
                raise Busy  # another process took the same id in the same instant
            await self._members.enrol(tx, player, membership)
        return await self._play.show(player, state)

    async def is_waiting(self, player: Player) -> bool:
        """Whether today's daily is still to be played or finished."""
        tried = await store.find_try(self._db, await self.today(player), player.id)
        return tried is None or tried.score is None

    async def as_they_stand(self, server: int, first: Day, last: Day) -> list[tuple[str, Score]]:
        """The unfinished tries that count on a server, with their players' names there."""
        history, standing = await servers.zone_history(self._db, server), []
        for name, began_at, game in await store.unfinished_on(self._db, server, first, last):
            if history.counts(day_of(game), began_at):
                standing.append((name, score_of(game, game.position(), began_at)))
                await asyncio.sleep(0)  # a large server has thousands
        return standing

    async def results(self, server: int, day: Day) -> list[tuple[str, Score]]:
        """All that count on a server, unfinished ones too: the best first, then the earliest."""
        history = await servers.zone_history(self._db, server)
        # In this order, one that ends between the two reads is still found.
        found = await self.as_they_stand(server, day, day)
        found += await store.scores_on(self._db, server, day)
        counted = {s.player: (name, s) for name, s in found if history.counts(day, s.began_at)}
        return sorted(counted.values(), key=lambda r: (-r[1].score, r[1].finished, r[1].player))

    async def close_overdue(self) -> None:
        """Record, as they stand, the tries that were unfinished when their date closed."""
        last = self._last_closed()
        for game_id in await store.unfinished_games(self._db, last):
            with suppress(GameGone):
                await self._games.load(game_id)
        await store.clear_spent(self._db, last)

    async def keep_spent(self, tx: Sql, player: int) -> None:
        """So that deleting one's data buys no second try."""
        for tried in await store.open_tries(tx, player, self._last_closed()):
            if daily := await store.load(tx, tried.day):
                await store.mark_spent(tx, daily.day, daily.digest(player))
