"""Opening a puzzle, sharing one, and a player's record."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.features.daily.model import AlreadyShared
from bot.features.puzzle import store
from bot.features.puzzle.model import (
    Attempt,
    AttemptKey,
    AttemptState,
    Idea,
    NotSolved,
    PuzzleBoard,
    PuzzleRecord,
    RatedResult,
)
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.attempts import Attempts, reopen
from bot.features.puzzle.service.choosing import choose, choose_to_practise
from bot.game.ids import seconds_of
from bot.game.model import Player
from bot.game.service.help import Help
from bot.game.service.members import Members
from bot.game.service.post_limit import PostLimit
from bot.game.store import games as game_store
from bot.game.store import offers
from bot.platform.database.sql import Database, Sql

# Fewer attempts at an idea than this say nothing of it.
ENOUGH_OF_AN_IDEA = 5


async def _new_idea(tx: Sql, attempt: Attempt, ideas: Idea) -> Idea | None:
    """One of `ideas` to explain on this puzzle. Each is explained on only one of a player's."""
    for idea in ideas:
        name = f"idea {idea.value}"
        await offers.claim(tx, attempt.player, name, attempt.puzzle)
        if await offers.made_on(tx, attempt.player, name) == attempt.puzzle:
            return idea
    return None


def _weakest_idea(results: Sequence[RatedResult]) -> Idea | None:
    """The idea that is missed most often, of those met often enough to judge."""
    tried: Counter[Idea] = Counter()
    missed: Counter[Idea] = Counter()
    for result in results:
        ideas = list(catalogue.puzzle(result.puzzle).ideas)
        tried.update(ideas)
        if not result.solved:
            missed.update(ideas)
    judged = [idea for idea in missed if tried[idea] >= ENOUGH_OF_AN_IDEA]
    return max(judged, key=lambda idea: missed[idea] / tried[idea], default=None)


class Puzzles:
    """Opens puzzles, shares them, and sums up a player's results."""

    def __init__(
        self, db: Database, attempts: Attempts, members: Members, limit: PostLimit, help: Help
    ) -> None:
        self._db = db
        self._attempts = attempts
        self._members = members
        self._limit = limit
        self._help = help

    async def _begin(
        self,
        tx: Sql,
        player: int,
        number: int,
        *,
        may_be_rated: bool,
        practising: Idea | None = None,
    ) -> Attempt:
        """Open a puzzle. It is never rated if the player has seen its deal before."""
        if earlier := await reopen(tx, player, AttemptKey(puzzle=number)):
            return earlier
        puzzle = catalogue.puzzle(number)
        attempt = Attempt(
            player=player,
            puzzle=number,
            game=0,
            deal=puzzle.deal,
            wrap=False,
            lead_in=puzzle.before,
            practising=practising,
            rated=may_be_rated and not await game_store.seen_among(tx, player, [puzzle.deal]),
        )
        await store.add(tx, attempt)
        await game_store.mark_seen(tx, player, puzzle.deal)
        await self._help.give(tx, player, puzzle.deal)
        return attempt

    async def rated(self, player: Player) -> PuzzleBoard:
        """The rated puzzle that awaits a result, or else a new one at the player's level."""
        await self._members.join(player)
        async with self._db.transaction(player.id) as tx:
            if (attempt := await store.pending(tx, player.id)) is None:
                number = await choose(tx, player.id) or random.choice(catalogue.numbers())
                attempt = await self._begin(tx, player.id, number, may_be_rated=True)
            new_idea = await _new_idea(tx, attempt, catalogue.puzzle(attempt.puzzle).ideas)
        return replace(await self._attempts.show(attempt), new_idea=new_idea)

    async def practise(self, player: Player, idea: Idea) -> PuzzleBoard:
        """An unrated puzzle of one idea: the open one, or else one at the player's level."""
        async with self._db.transaction(player.id) as tx:
            if (attempt := await store.being_practised(tx, player.id, idea)) is None:
                number = await choose_to_practise(tx, player.id, idea)
                attempt = await self._begin(
                    tx, player.id, number, may_be_rated=False, practising=idea
                )
            new_idea = await _new_idea(tx, attempt, idea)
        return replace(await self._attempts.show(attempt), new_idea=new_idea)

    async def numbered(self, player: Player, number: int) -> PuzzleBoard:
        """The puzzle with this number, unrated unless it is the one waiting for a result."""
        async with self._db.transaction(player.id) as tx:
            attempt = await self._begin(tx, player.id, number, may_be_rated=False)
        return await self._attempts.show(attempt)

    async def claim_share(self, player: Player, number: int, channel: int) -> Attempt:
        """Take the one share that a server allows. Call `release_share` if the post fails."""
        attempt = await self._attempts.load(player.id, AttemptKey(puzzle=number))
        if not (attempt.solved or attempt.state is AttemptState.SOLVED):
            raise NotSolved
        await self._members.check_not_hidden(player)
        async with self._db.transaction(player.id) as tx:
            if not await store.claim_share(tx, player.id, number, player.server or channel):
                raise AlreadyShared
            await self._limit.spend(tx, player.id, channel)
        return attempt

    async def release_share(self, player: Player, number: int, channel: int) -> None:
        await store.release_share(self._db, player.id, number, player.server or channel)

    async def record(self, player: int, since: int = 0) -> PuzzleRecord | None:
        """Their results `since` a Unix time. None until the player has had any rated result."""
        ever = await store.results(self._db, player)
        if not ever:
            return None
        results = [result for result in ever if seconds_of(result.rated_at) >= since]
        before = [first.rating - first.change for first in results[:1]]
        return PuzzleRecord(
            rating=await store.rating(self._db, player),
            history=before + [result.rating for result in results],
            rated_at=[seconds_of(result.rated_at) for result in results],
            attempts=len(results),
            solved=sum(result.solved for result in results),
            weakest=_weakest_idea(results),
        )
