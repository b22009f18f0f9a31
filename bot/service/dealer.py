"""Starting and resuming unranked games."""

from bot.engine.grading import Difficulty
from bot.engine.reading import read_number
from bot.engine.rules import Mode
from bot.errors import Refused
from bot.service import calendar
from bot.service.catalogue import Catalogue
from bot.service.table import Table
from bot.service.values import Board, Player
from bot.store import games, servers
from bot.store.games import Game, Kind


def same_deal(game: Game, player: Player, origin: str) -> Game:
    """A private practice game of `game`'s deal. It keeps the day, and so the day's secrecy."""
    rules = (game.deal, game.mode, game.wrap, game.difficulty, game.best, game.day)
    return Game(0, player.id, Kind.PRACTICE, *rules, origin=origin)


class Dealer:
    def __init__(self, table: Table, catalogue: Catalogue) -> None:
        self._table, self._catalogue = table, catalogue

    async def start(self, player: Player, game: Game, *, resume: bool = True) -> Board:
        """Deal `game`, unless the same button already dealt one.

        Without `resume`, that earlier game stands in only while it is untouched.
        """
        db = self._table.db
        while not await games.add(db, game := self._table.stamp(game)):
            if game.origin and (earlier := await games.from_origin(db, player.id, game.origin)):
                if resume or earlier.revision == 0:
                    return await self._table.board(player, earlier)
                game = game._replace(origin=None)
        return await self._table.board(player, game)

    def _fresh(self, player: Player, mode: Mode, difficulty: Difficulty | None, wrap: bool) -> Game:
        difficulty = difficulty or Difficulty.NORMAL
        number, best = self._catalogue.choose(mode, difficulty, wrap)
        return Game(0, player.id, Kind.PRACTICE, number, mode, wrap, difficulty, best)

    async def practice(
        self,
        player: Player,
        mode: Mode | None = None,
        difficulty: Difficulty | None = None,
        deal: str | None = None,
        wrap: bool | None = None,
        private: bool | None = None,
    ) -> Board:
        """With no choice but `private`, brings back the latest unfinished game if there is one."""
        table = self._table
        bare = (mode, difficulty, deal, wrap) == (None, None, None, None)
        closed = calendar.last_closed(table.clock())
        resumed = await games.latest_unfinished(table.db, player.id, closed) if bare else None
        if private is None:
            private = bool(resumed and resumed.private)
            private = private or (await servers.load(table.db, player.server)).private_boards
        if resumed:
            return (await table.board(player, resumed))._replace(private=private)
        mode, wrap = mode or Mode.FACE_UP, bool(wrap)
        if deal is None:
            game = self._fresh(player, mode, difficulty, wrap)
        else:
            game = Game(0, player.id, Kind.PRACTICE, read_number(deal), mode, wrap)
        return await self.start(player, game._replace(private=private))

    async def another(self, player: Player, game_id: int, private: bool) -> Board:
        """A new deal, under the rules of a finished practice game or else the defaults."""
        last = await self._table.own(player, game_id)
        if last.kind is Kind.PRACTICE and last.day is None:
            game = self._fresh(player, last.mode, last.difficulty, last.wrap)
        else:
            game = self._fresh(player, Mode.FACE_UP, None, False)
        private = private or (await servers.load(self._table.db, player.server)).private_boards
        game = game._replace(private=private, origin=f"after:{game_id}")
        return (await self.start(player, game, resume=False))._replace(private=private)

    async def replay(self, player: Player, game_id: int) -> Board:
        """The deal of any game, from its start. An open daily's only after one's own try."""
        game = await self._table.load(game_id)
        if self._table.is_secret(game) and (game.player != player.id or not game.outcome):
            raise Refused("That deal is an open daily. Play it with `/escalator-daily`.")
        return await self.start(player, same_deal(game, player, f"replay:{game_id}"))
