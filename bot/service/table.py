"""The table on which every game is played: whose it is, how it looks, and how it ends."""

import secrets

from bot.engine.deals import Deal
from bot.engine.grading import best_score
from bot.engine.review import review
from bot.engine.rules import Position
from bot.engine.sight import see
from bot.errors import Refused
from bot.service import calendar
from bot.service.calendar import Clock
from bot.service.values import Board, NotYours, Player, Stale, Style
from bot.service.worker import Worker
from bot.store import challenges, dailies, games, players, servers, standings
from bot.store.database import Database, Sql
from bot.store.games import Game, Kind, Outcome

UNPLAYED_DAYS = 7


def position_of(game: Game) -> Position:
    return Position.start(Deal.numbered(game.deal), game.wrap).replay(game.moves)


async def record_try(
    tx: Sql, day: calendar.Day, player: int, score: int, perfect: bool, fatal_move: int | None
) -> None:
    await dailies.finish_try(tx, day, player, score, perfect, fatal_move)
    for stretch in calendar.totalled(day):
        await standings.retotal(tx, player, stretch)


class Table:
    def __init__(self, db: Database, worker: Worker, clock: Clock) -> None:
        self.db, self.worker, self.clock = db, worker, clock
        self._last_id = 0

    def stamp(self, game: Game) -> Game:
        """Give a new game its id and dates.

        Ids follow the clock and end in random bits, so neither a second process nor a restored
        backup reuses the id on a board already posted.
        """
        now = self.clock().timestamp()
        self._last_id = max(int(now * 1000) << 20, self._last_id) + 1 + secrets.randbits(16)
        expires_at = None if game.kind is Kind.DAILY else int(now) + UNPLAYED_DAYS * 86400
        return game._replace(id=self._last_id, dealt_at=int(now), expires_at=expires_at)

    def is_secret(self, game: Game) -> bool:
        return game.day is not None and game.day > calendar.last_closed(self.clock())

    def is_overdue(self, game: Game) -> bool:
        return game.kind is Kind.DAILY and not game.outcome and not self.is_secret(game)

    async def today(self, player: Player) -> calendar.Day:
        return calendar.today(self.clock(), (await servers.load(self.db, player.server)).zone)

    async def load(self, game_id: int) -> Game:
        game = await games.load(self.db, game_id)
        if game is None:
            raise Refused(
                f"That game is gone: its player deleted it, or it went {UNPLAYED_DAYS} days "
                "without a move. `/escalator` deals another."
            )
        if self.is_overdue(game):
            await self.finish(game, position_of(game), Outcome.CLOSED)
            return await self.load(game_id)
        return game

    async def own(self, player: Player, game_id: int, revision: int | None = None) -> Game:
        game = await self.load(game_id)
        if game.player != player.id:
            raise NotYours(None if self.is_secret(game) else game.id)
        if revision is not None and revision != game.revision:
            raise Stale(await self.board(player, game))
        return game

    async def live(self, player: Player, game_id: int, revision: int) -> Game:
        game = await self.own(player, game_id, revision)
        if game.outcome:
            raise Stale(await self.board(player, game))
        return game

    async def finished(self, player: Player, game_id: int, revision: int) -> Game:
        game = await self.own(player, game_id, revision)
        if not game.outcome:
            raise Stale(await self.board(player, game))
        return game

    async def stale(self, player: Player, game_id: int) -> Stale:
        return Stale(await self.board(player, await self.own(player, game_id)))

    async def amend(self, player: Player, game: Game) -> Board:
        """Save a change to a game that goes on."""
        game = game._replace(revision=game.revision + 1, outcome=None, score=None, longest_run=None)
        if not await games.save(self.db, game):
            raise await self.stale(player, game.id)
        return await self.board(player, game)

    async def finish(
        self, game: Game, position: Position, outcome: Outcome, name: str = ""
    ) -> Game | None:
        """Save the end of a game with all that it counts for. None if it had moved on."""
        best, fatal = game.best, None
        if best is None:
            best = await self.worker.urgent(best_score, game.deal, game.wrap)
        if game.kind is Kind.DAILY and not position.won:
            fatal = (await self.worker.urgent(review, game.deal, game.wrap, game.moves)).fatal_move
        game = game._replace(
            revision=game.revision + 1,
            outcome=outcome,
            score=position.score,
            longest_run=position.longest_run,
            best=best,
            expires_at=None,
            # A challenge is played once. Any other button may now deal afresh.
            origin=game.origin if game.kind is Kind.CHALLENGE else None,
        )
        if game.kind is Kind.PRACTICE:
            return game if await games.save(self.db, game) else None
        async with self.db.transaction(game.player) as tx:
            if not await games.save(tx, game):
                return None
            if game.challenge is not None:
                await challenges.enter(tx, game.challenge, game.player, name, position.score, False)
            if game.day is not None:
                perfect = position.score == best
                await record_try(tx, game.day, game.player, position.score, perfect, fatal)
        return game

    async def board(
        self,
        player: Player,
        game: Game,
        position: Position | None = None,
        style: Style | None = None,
    ) -> Board:
        daily_waiting = False
        if game.outcome:
            tried = await dailies.find_try(self.db, await self.today(player), player.id)
            daily_waiting = tried is None or tried.score is None
        return Board(
            game=game.id,
            revision=game.revision,
            kind=game.kind,
            sight=see(position or position_of(game), game.mode),
            style=style or Style.stored(await players.style(self.db, player.id)),
            deal=None if self.is_secret(game) else game.deal,
            day=game.day,
            difficulty=game.difficulty,
            challenge=game.challenge,
            moves_made=len(game.moves),
            assisted=game.assisted,
            private=game.private,
            outcome=game.outcome,
            best=game.best if game.outcome else None,
            daily_waiting=daily_waiting,
        )
