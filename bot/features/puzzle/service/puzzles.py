"""Opening a puzzle, sharing one, and a player's record."""

import random
from collections import Counter

from bot.features.daily.model import AlreadyShared
from bot.features.puzzle import store
from bot.features.puzzle.model import Attempt, Idea, NotSolved, PuzzleRecord, Showing, Source, State
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.attempts import Attempts, from_the_start
from bot.features.puzzle.service.choosing import choose
from bot.game.model import Player
from bot.game.service.members import Members
from bot.game.service.post_limit import PostLimit
from bot.game.store import games
from bot.platform.database.sql import Database, Sql

PLOTTED = 100
# Fewer attempts at an idea than this say nothing of it.
ENOUGH_OF_AN_IDEA = 5


async def _begin(tx: Sql, player: int, number: int, chosen: bool) -> Attempt:
    if attempt := await store.load(tx, player, Source(number)):
        if attempt.state is not State.OPEN:
            await store.save(tx, attempt := from_the_start(attempt))
        return attempt
    deal, lead_in, *_ = catalogue.puzzle(number)
    rated = chosen and not await games.had_among(tx, player, [deal])
    await store.add(tx, attempt := Attempt(player, number, 0, deal, False, lead_in, rated=rated))
    await games.mark_seen(tx, player, deal)
    await games.mark_helped(tx, player, deal)
    return attempt


class Puzzles:
    def __init__(
        self, db: Database, attempts: Attempts, members: Members, limit: PostLimit
    ) -> None:
        self._db, self._attempts, self._members, self._limit = db, attempts, members, limit

    async def rated(self, player: Player) -> Showing:
        """The one that is waiting for a result, or else a new one."""
        await self._members.join(player)
        async with self._db.transaction(player.id) as tx:
            if (attempt := await store.pending(tx, player.id)) is None:
                number = await choose(tx, player.id) or random.choice(catalogue.numbers())
                attempt = await _begin(tx, player.id, number, chosen=True)
        return await self._attempts.show(attempt)

    async def numbered(self, player: Player, number: int) -> Showing:
        """Unrated, unless it is the very one that is waiting for a result."""
        async with self._db.transaction(player.id) as tx:
            attempt = await _begin(tx, player.id, number, chosen=False)
        return await self._attempts.show(attempt)

    async def claim_share(self, player: Player, number: int, channel: int) -> Attempt:
        """Once for each server; `release_share` if the post could not be made."""
        attempt = await self._attempts.load(player.id, Source(number))
        if not (attempt.solved or attempt.state is State.SOLVED):
            raise NotSolved
        await self._members.check_not_hidden(player)
        async with self._db.transaction(player.id) as tx:
            if not await store.claim_share(tx, player.id, number, player.server or channel):
                raise AlreadyShared
            await self._limit.spend(tx, player.id, channel)
        return attempt

    async def release_share(self, player: Player, number: int, channel: int) -> None:
        await store.release_share(self._db, player.id, number, player.server or channel)

    async def record(self, player: int) -> PuzzleRecord | None:
        if not (results := await store.results(self._db, player)):
            return None
        tried: Counter[Idea] = Counter()
        missed: Counter[Idea] = Counter()
        for number, solved, _ in results:
            tried.update(ideas := list(catalogue.puzzle(number).ideas))
            missed.update([] if solved else ideas)
        judged = [idea for idea in missed if tried[idea] >= ENOUGH_OF_AN_IDEA]
        return PuzzleRecord(
            await store.rating(self._db, player),
            [points for *_, points in results[-PLOTTED:]],
            len(results),
            sum(solved for _, solved, _ in results),
            max(judged, key=lambda idea: missed[idea] / tried[idea], default=None),
        )
