"""How often one member may make the bot post an invitation in one channel."""

from bot.game.model import digest
from bot.game.refusals import TooManyPosts
from bot.game.service.serials import Serials, first_at, seconds_of
from bot.game.store import posts
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql

MOST_POSTS, WITHIN_SECONDS = 3, 300


class PostLimit:
    def __init__(self, db: Database, clock: Clock, serials: Serials) -> None:
        self._db, self._clock, self._serials = db, clock, serials

    def _now(self) -> int:
        return int(self._clock().timestamp())

    async def spend(self, tx: Sql, player: int, channel: int) -> None:
        """`tx` holds the player's lock. It is kept as a digest, so deleting data resets nothing."""
        who, now = digest(player, channel), self._now()
        window = first_at(now - WITHIN_SECONDS), first_at(now + WITHIN_SECONDS)
        if len(recent := await posts.between(tx, who, *window)) >= MOST_POSTS:
            raise TooManyPosts(seconds_of(recent[0]) + WITHIN_SECONDS + 1)
        await posts.add(tx, who, self._serials.next())

    async def forget_old(self) -> None:
        await posts.clear(self._db, first_at(self._now() - WITHIN_SECONDS))
