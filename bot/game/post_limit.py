"""How often one member may make the bot post in one channel: invitations, and public boards."""

from dataclasses import dataclass

from bot.game.ids import IdGenerator, first_id_at, seconds_of
from bot.game.model import player_digest
from bot.game.refusals import TooManyPosts
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import StoredTable

RECENT_POSTS = StoredTable(name="recent_posts", key=("digest", "serial"), player_columns=())


MOST_POSTS = 3
WITHIN_SECONDS = 300


@dataclass
class PostLimit:
    """Counts a player's posts in each channel, under a digest that outlasts deleting their data."""

    _db: Database
    _clock: Clock
    _ids: IdGenerator

    async def _spend(self, tx: Sql, digest: str) -> int | None:
        """Count one post. If there have been too many, return when there may be another."""
        now = unix_seconds(self._clock)
        sql = "SELECT serial FROM recent_posts WHERE digest = $1 AND serial >= $2 ORDER BY serial"
        recent = await tx.read(sql, digest, first_id_at(now - WITHIN_SECONDS))
        if len(recent) >= MOST_POSTS:
            return seconds_of(recent[0]["serial"]) + WITHIN_SECONDS + 1
        await RECENT_POSTS.insert(tx, digest=digest, serial=self._ids.next())
        return None

    async def spend(self, tx: Sql, player: int, channel: int) -> None:
        """Count one invitation, or raise TooManyPosts. `tx` must hold the player's lock."""
        if until := await self._spend(tx, player_digest(player, channel)):
            raise TooManyPosts(until)

    async def allows_public_board(self, player: int, channel: int) -> bool:
        """Count one public board, unless there have been too many. They have their own count."""
        async with self._db.transaction(player) as tx:
            return await self._spend(tx, f"board {player_digest(player, channel)}") is None

    async def forget_old(self) -> None:
        first_kept = first_id_at(unix_seconds(self._clock) - WITHIN_SECONDS)
        await self._db.write("DELETE FROM recent_posts WHERE serial < $1", first_kept)
