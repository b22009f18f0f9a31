"""The daily: one ranked try a date, the archive of closed dates, and sharing a result."""

from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.review import review
from bot.engine.sight import see
from bot.errors import Refused, Unreadable
from bot.service import calendar
from bot.service.calendar import Day
from bot.service.daily_deals import DailyDeals
from bot.service.dates import read_day
from bot.service.dealer import Dealer
from bot.service.streaks import Streaks
from bot.service.table import Table, position_of
from bot.service.values import Board, Player
from bot.store import dailies, games, servers
from bot.store.dailies import Daily
from bot.store.games import Game, Kind, Outcome


class Archived(NamedTuple):
    board: Board
    best: int
    best_line: list[Card | None]
    own_score: int | None


class Shared(NamedTuple):
    """A result with no cards in it."""

    day: Day
    score: int
    best: int
    cards_left: int
    streak: int


def try_digest(daily: Daily, player: int) -> str:
    """Recognises a deleted player on one date, without keeping their id."""
    return sha256(f"{daily.deal}:{player}".encode()).hexdigest()


def _game(daily: Daily, player: Player, kind: Kind) -> Game:
    rules = (daily.deal, daily.mode, False, daily.difficulty, daily.best, daily.day)
    return Game(0, player.id, kind, *rules)


class DailyPlay:
    def __init__(self, table: Table, deals: DailyDeals, dealer: Dealer, streaks: Streaks) -> None:
        self._table, self._deals, self._dealer, self._streaks = table, deals, dealer, streaks

    async def today(self, player: Player) -> Board:
        """Starts, resumes or shows the player's ranked try."""
        return await self._ranked(player, await self._table.today(player))

    async def _ranked(self, player: Player, day: Day) -> Board:
        table = self._table
        if player.server is not None:
            await servers.join(table.db, player.server, player.id, player.name)
        while (tried := await dailies.find_try(table.db, day, player.id)) is None:
            await self._start_try(player, day)
        return await table.board(player, await table.load(tried.game))

    async def _start_try(self, player: Player, day: Day) -> None:
        table, daily = self._table, await self._deals.of(day)
        async with table.db.transaction(player.id) as tx:
            if await dailies.is_spent(tx, day, try_digest(daily, player.id)):
                raise Refused("You have had your try at today's daily. There's a new one tomorrow.")
            if await dailies.find_try(tx, day, player.id) is None:
                game = table.stamp(_game(daily, player, Kind.DAILY))
                if await games.add(tx, game):
                    await dailies.add_try(tx, day, player.id, game.id)

    async def on(self, player: Player, date: str) -> Board | Archived:
        table, today = self._table, await self._table.today(player)
        day = read_day(date, today)
        if day == today:
            return await self._ranked(player, day)
        tried = await dailies.find_try(table.db, day, player.id)
        if day > calendar.last_closed(table.clock()):
            if tried:
                return await table.board(player, await table.load(tried.game))
            if day > today:
                raise Refused(f"That daily has not started yet. Today's is #{today}.")
            raise Refused(
                f"Daily #{day} is still being played in other time zones. It joins the archive "
                f"<t:{int(calendar.closes(day).timestamp())}:R>."
            )
        daily = await dailies.load(table.db, day)
        if daily is None:
            raise Refused("No daily was dealt on that date. Pick one from the list.")
        line = (await table.worker.queued(player.id, review, daily.deal, False, "")).best_line
        game = _game(daily, player, Kind.PRACTICE)._replace(origin=f"archive:{day}")
        board = await self._dealer.start(player, game)
        own_score = (await table.load(tried.game)).score if tried else None
        return Archived(board, daily.best, position_of(game).spell(line), own_score)

    async def suggest(self, player: Player, typed: str) -> list[Day]:
        """Archived days for what has been typed so far, the likeliest first."""
        last, meant = calendar.last_closed(self._table.clock()), None
        with suppress(Unreadable):
            meant = read_day(typed, await self._table.today(player))
        part = typed.strip().lstrip("#")
        days = [
            day
            for day in await dailies.days_dealt(self._table.db, last)
            if day == meant or part in str(day) or part in str(calendar.date_of(day))
        ]
        return sorted(days, key=lambda day: (day != meant, -day))

    async def share(self, player: Player, game_id: int, place: int) -> Shared:
        """Claims the one post that `place` gets; `unshare` if it could not be made."""
        game = await self._table.own(player, game_id)
        if game.kind is not Kind.DAILY or game.day is None or not game.outcome:
            raise Refused("Only a finished daily can be shared.")
        sight = see(position_of(game), game.mode)
        streak = await self._streaks.of_player(player.id, player.server)
        if not await dailies.claim_share(self._table.db, player.id, game.day, place):
            raise Refused("You have already shared this result here.")
        return Shared(game.day, sight.score, game.best or 0, sight.cards_left, streak.current)

    async def unshare(self, player: Player, day: Day, place: int) -> None:
        await dailies.release_share(self._table.db, player.id, day, place)

    async def close_tries(self) -> None:
        """Record, as they stand, the tries that were unfinished when their date closed."""
        table, last = self._table, calendar.last_closed(self._table.clock())
        for game_id in await dailies.unfinished_games(table.db, last):
            game = await games.load(table.db, game_id)
            if game and not game.outcome:
                await table.finish(game, position_of(game), Outcome.CLOSED)
        await dailies.clear_spent(table.db, last)
