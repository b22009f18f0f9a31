"""Posting one's result, once in each place."""

from dataclasses import dataclass

from bot.engine.deals import STOCK
from bot.engine.pyramid import CARDS_LEFT
from bot.features.daily import model, store
from bot.features.daily.service.streaks import Streaks
from bot.game.model import Player
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform.database.sql import Database


@dataclass
class Sharing:
    """Lets a player share a result once in each server, or in each channel outside any.

    A result that has since gained its count of rescues may be shared once more.
    """

    _db: Database
    _games: Games
    _streaks: Streaks
    _members: Members

    async def claim(self, player: Player, game_id: int, place: int) -> model.SharedResult:
        """Take the one share that `place` allows. Release it if the post fails."""
        game = await self._games.own(player, game_id)
        if model.TRIES not in game.kind.counts_for or not game.outcome:
            raise model.NothingToShare
        await self._members.check_not_hidden(player)
        day = model.day_of(game)
        end = game.position()
        streak = await self._streaks.of_player(player.id, player.server)
        with_rescues = game.public_rescues is not None
        if not await store.claim_share(self._db, player.id, day, place, with_rescues=with_rescues):
            raise model.AlreadyShared
        return model.SharedResult(
            day=day,
            score=end.score,
            best=game.best or 0,
            cards_left=CARDS_LEFT[end.shape],
            longest_run=end.longest_run,
            stock_left=STOCK - end.drawn,
            rescues=game.public_rescues,
            streak=streak.current,
        )

    async def home_server(self, player: Player) -> int | None:
        """The server where the player is, or else the last on which they were listed and show."""
        if player.server:
            return player.server
        listings = await servers.listings(self._db, player.id)
        shown = [server for server, each in listings.items() if not (each.has_left or each.hidden)]
        return max(shown, key=lambda server: listings[server].listed_at or 0, default=None)
