"""Dealing a practice game, or bringing one back."""

from bot.engine.grading import Difficulty
from bot.engine.reading import read_number
from bot.engine.rules import Mode
from bot.errors import Unreadable
from bot.features.practice.model import BadDealNumber, Dealt, Unfinished, Wish
from bot.features.practice.service.catalogue import Catalogue
from bot.game.kinds import PRACTICE
from bot.game.model import Board, Game, Player
from bot.game.service.dealer import Dealer
from bot.game.service.games import Games
from bot.game.service.play import Play
from bot.game.store import games, servers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

# Enough to look past any sealed games, which never come back this way.
_LOOKED_AT = 50


class Practice:
    def __init__(
        self, db: Database, clock: Clock, finder: Games, dealer: Dealer, play: Play
    ) -> None:
        self._db, self._clock, self._games = db, clock, finder
        self._dealer, self._play, self._catalogue = dealer, play, Catalogue()
        self._unfinished_kinds = [k for k in finder.kinds.values() if k.resumes or k.pointed_to]

    async def deal(self, player: Player, wish: Wish) -> Game:
        mode, wrap = wish.mode or Mode.FACE_UP, bool(wish.wrap)
        if wish.deal is not None:
            try:
                return Game(0, player.id, PRACTICE, read_number(wish.deal), mode, wrap)
            except Unreadable as error:
                raise BadDealNumber(error.limit) from None
        difficulty = wish.difficulty or Difficulty.NORMAL
        for deals in self._catalogue.offer(mode, difficulty, wrap):
            had = await games.had_among(self._db, player.id, list(deals))
            number = min(deals, key=had.__contains__)  # the first that is new, if any is
            if number not in had:
                break
        return Game(0, player.id, PRACTICE, number, mode, wrap, difficulty, deals[number])

    async def _unfinished(self, player: Player, deal: int | None = None) -> list[Game]:
        found = await games.unfinished(
            self._db, self._unfinished_kinds, player.id, _LOOKED_AT, deal
        )
        return [game for game in found if not game.sealed_until(self._clock())]

    async def _private_by_default(self, player: Player) -> bool:
        return (await servers.load(self._db, player.server)).private_boards

    async def play(self, player: Player, wish: Wish, private: bool | None = None) -> Dealt:
        """An empty wish brings back the game that was dealt or played last, if it is unfinished."""
        unfinished = await self._unfinished(player)
        others = [game for game in unfinished if game.kind.pointed_to]
        resumed = next((game for game in unfinished if game.kind.resumes and wish == Wish()), None)
        if private is None:
            private = bool(resumed and resumed.private) or await self._private_by_default(player)
        if resumed:
            if private != resumed.private:
                await games.set_private(self._db, resumed.id, private)
            board = await self._play.resume(player, resumed.id)
        else:
            game = (await self.deal(player, wish))._replace(private=private)
            if wish.deal is not None:
                others[:0] = [g for g in await self._unfinished(player, game.deal) if g.revision]
            board = await self._dealer.start(player, game)
        return Dealt(board, Unfinished(others[0].id, others[0].kind) if others else None)

    async def another(self, player: Player, game_id: int, private: bool) -> Board:
        """A new deal, under the rules of a finished game or else the defaults."""
        last, wish = await self._games.own_or_shared(player, game_id), Wish()
        if last.kind.passes_on_rules:
            wish = Wish(last.mode, last.difficulty, wrap=last.wrap)
        private = private or await self._private_by_default(player)
        game = (await self.deal(player, wish))._replace(private=private, origin=f"after:{game_id}")
        return (await self._dealer.start(player, game, resume=False))._replace(private=private)
