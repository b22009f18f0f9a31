"""Posting one's result, once in each place."""

from bot.engine.deals import STOCK
from bot.engine.pyramid import CARDS_LEFT
from bot.features.daily import store
from bot.features.daily.model import (
    TRIES,
    AlreadyShared,
    NothingToShare,
    Shared,
    day_of,
)
from bot.features.daily.service.streaks import Streaks
from bot.game.days import Day
from bot.game.model import Player
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.platform.database.sql import Database


class Sharing:
    def __init__(self, db: Database, finder: Games, streaks: Streaks, members: Members) -> None:
        self._members = members
        self._db, self._games, self._streaks = db, finder, streaks

    async def claim(self, player: Player, game_id: int, place: int) -> Shared:
        """Claims the one post that `place` gets; `release` it if the post could not be made."""
        game = await self._games.own(player, game_id)
        if TRIES not in game.kind.counts_for or not game.outcome:
            raise NothingToShare
        await self._members.check_not_hidden(player)
        day, end = day_of(game), game.position()
        streak = await self._streaks.of_player(player.id, player.server)
        if not await store.claim_share(self._db, player.id, day, place):
            raise AlreadyShared
        return Shared(
            day,
            end.score,
            game.best or 0,
            CARDS_LEFT[end.shape],
            end.longest_run,
            STOCK - end.drawn,
            streak.current,
        )

    async def release(self, player: Player, day: Day, place: int) -> None:
        await store.release_share(self._db, player.id, day, place)
