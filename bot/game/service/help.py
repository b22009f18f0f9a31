"""Help with a deal: anything that shows a better move, another player's moves or another board."""

from dataclasses import dataclass

from bot.game.model import Game, Player
from bot.game.refusals import CountAtStake
from bot.game.service.games import Games
from bot.game.store import games as game_store
from bot.platform.database.sql import Database, Sql


@dataclass
class Help:
    """Records help, but never at the cost of a count of rescues until its player has agreed."""

    _db: Database
    _games: Games

    async def check(self, db: Sql, player: int, deal: int, wanted: Game | None = None) -> None:
        """Raise CountAtStake if help with the deal would cost the player a count."""
        for game in await game_store.unhelped_of_deal(db, self._games.kinds, player, deal):
            if game.has_count_at_stake:
                raise CountAtStake(game, wanted)

    async def give(self, db: Sql, player: int, deal: int, except_game: int = 0) -> None:
        """Call this before showing any help but a hint or an undo, which do not ask."""
        await self.check(db, player, deal)
        await game_store.record_help(db, player, deal, except_game)

    async def accept(self, player: Player, lost_game: int) -> Game:
        """Give up a lost game's count, as Answer does, and return that game."""
        lost = await self._games.own(player, lost_game)
        if lost.outcome:
            await game_store.mark_helped(self._db, player.id, lost.deal)
        return lost
