"""Choosing a player's next puzzle, and opening it."""

import random
from array import array
from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.features.daily.model import AlreadyShared
from bot.features.puzzle import model, store
from bot.features.puzzle.service import catalogue
from bot.features.puzzle.service.attempts import Attempts, reopen
from bot.features.puzzle.service.rating import level_for, starting_level
from bot.game.ids import seconds_of
from bot.game.model import Player
from bot.game.post_limit import PostLimit
from bot.game.service.help import Help
from bot.game.service.members import Members
from bot.game.store import games as game_store
from bot.game.store import offers
from bot.platform.database.sql import Database, Sql

# A few candidates are picked from within each of these distances of the wanted level. The distances
# are counted in puzzles, in order of difficulty.
_DISTANCES = (200, 800, 3200, 12_800)
_FROM_EACH = 12
# Within this many points of the wanted level, an idea that was seldom seen lately is preferred.
_NEAR_ENOUGH = 100
_LATELY = 100  # puzzles


def _points(number: int) -> int:
    return starting_level(catalogue.puzzle(number)).points


@cache
def easiest_first() -> "array[int]":
    """Every puzzle's number, in order of its starting level."""
    return array("I", sorted(catalogue.numbers(), key=_points))


@cache
def _teaching(idea: model.Idea) -> "array[int]":
    """The puzzles that teach an idea, in order of their starting level."""
    return array("I", (n for n in easiest_first() if idea in catalogue.puzzle(n).ideas))


def load_catalogue() -> None:
    """Sort the puzzles now, and not inside the first player's transaction."""
    for idea in model.Idea:
        _teaching(idea)


async def _distances(db: Sql, numbers: Sequence[int], wanted: int) -> dict[int, int]:
    """How far each of these puzzles is from the wanted level, as players have rated it."""
    learnt = await store.levels(db, numbers) if numbers else {}
    return {n: abs((learnt[n].points if n in learnt else _points(n)) - wanted) for n in numbers}


async def _near_and_unseen(db: Sql, player: int, wanted: int, idea: model.Idea) -> int | None:
    ordered = _teaching(idea)
    easiest = bisect_left(ordered, wanted - _NEAR_ENOUGH, key=_points)
    nearby = ordered[easiest : bisect(ordered, wanted + _NEAR_ENOUGH, key=_points)]
    candidates = random.sample(nearby, min(len(nearby), 4 * _FROM_EACH))
    seen = await store.seen_among(db, player, candidates) if candidates else set()
    distances = await _distances(db, [n for n in candidates if n not in seen], wanted)
    near = [number for number, distance in distances.items() if distance <= _NEAR_ENOUGH]
    return min(near, key=distances.__getitem__, default=None)


async def _nearest_unseen(db: Sql, player: int, wanted: int) -> int | None:
    """The unseen puzzle nearest the wanted level, among a few."""
    ordered = easiest_first()
    middle = bisect(ordered, wanted, key=_points)
    candidates = []
    for distance in _DISTANCES:
        nearby = range(max(middle - distance, 0), min(middle + distance, len(ordered)))
        candidates += [ordered[index] for index in random.choices(nearby, k=_FROM_EACH)]
    seen = await store.seen_among(db, player, candidates)
    unseen = [number for number in candidates if number not in seen]
    if not unseen:
        seen = await store.all_seen(db, player)
        unseen = [number for number in ordered if number not in seen][:_FROM_EACH]
    distances = await _distances(db, unseen, wanted)
    return min(unseen, key=distances.__getitem__, default=None)


async def choose(db: Sql, player: int) -> int | None:
    """An unseen puzzle at the player's level. None once they have seen them all."""
    wanted = level_for(await store.rating(db, player))
    lately = await store.latest_rated(db, player, _LATELY)
    times_seen = Counter(idea for number in lately for idea in catalogue.puzzle(number).ideas)
    for idea in sorted(model.Idea, key=times_seen.__getitem__):
        if number := await _near_and_unseen(db, player, wanted, idea):
            return number
    return await _nearest_unseen(db, player, wanted)


async def choose_to_practise(db: Sql, player: int, idea: model.Idea) -> int:
    """The unseen puzzle of an idea that is nearest the player's level, or any once all are seen."""
    wanted = level_for(await store.rating(db, player))
    seen = await store.all_seen(db, player)
    unseen = [number for number in _teaching(idea) if number not in seen]
    if not unseen:
        return random.choice(_teaching(idea))
    middle = bisect(unseen, wanted, key=_points)
    distances = await _distances(
        db, unseen[max(middle - _FROM_EACH, 0) : middle + _FROM_EACH], wanted
    )
    return min(distances, key=distances.__getitem__)


# Fewer attempts at an idea than this say nothing of it.
ENOUGH_OF_AN_IDEA = 5


async def _new_idea(tx: Sql, attempt: model.Attempt, ideas: model.Idea) -> model.Idea | None:
    """One of `ideas` to explain on this puzzle. Each is explained on only one of a player's."""
    for idea in ideas:
        name = f"idea {idea.value}"
        await offers.claim(tx, attempt.player, name, attempt.puzzle)
        if await offers.made_on(tx, attempt.player, name) == attempt.puzzle:
            return idea
    return None


def _weakest_idea(results: Sequence[model.RatedResult]) -> model.Idea | None:
    """The idea that is missed most often, of those met often enough to judge."""
    tried: Counter[model.Idea] = Counter()
    missed: Counter[model.Idea] = Counter()
    for result in results:
        ideas = list(catalogue.puzzle(result.puzzle).ideas)
        tried.update(ideas)
        if not result.solved:
            missed.update(ideas)
    judged = [idea for idea in missed if tried[idea] >= ENOUGH_OF_AN_IDEA]
    return max(judged, key=lambda idea: missed[idea] / tried[idea], default=None)


@dataclass
class Puzzles:
    """Opens puzzles, shares them, and sums up a player's results."""

    _db: Database
    _attempts: Attempts
    _members: Members
    _limit: PostLimit
    _help: Help

    async def _begin(
        self,
        tx: Sql,
        player: int,
        number: int,
        *,
        may_be_rated: bool,
        practising: model.Idea | None = None,
    ) -> model.Attempt:
        """Open a puzzle. It is never rated if the player has seen its deal before."""
        if earlier := await reopen(tx, player, model.AttemptKey(puzzle=number)):
            return earlier
        puzzle = catalogue.puzzle(number)
        attempt = model.Attempt(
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

    async def rated(self, player: Player) -> model.PuzzleBoard:
        """The rated puzzle that awaits a result, or else a new one at the player's level."""
        await self._members.join(player)
        async with self._db.transaction(player.id) as tx:
            if (attempt := await store.pending(tx, player.id)) is None:
                number = await choose(tx, player.id) or random.choice(catalogue.numbers())
                attempt = await self._begin(tx, player.id, number, may_be_rated=True)
            new_idea = await _new_idea(tx, attempt, catalogue.puzzle(attempt.puzzle).ideas)
        return replace(await self._attempts.show(attempt), new_idea=new_idea)

    async def practise(self, player: Player, idea: model.Idea) -> model.PuzzleBoard:
        """An unrated puzzle of one idea: the open one, or else one at the player's level."""
        async with self._db.transaction(player.id) as tx:
            if (attempt := await store.being_practised(tx, player.id, idea)) is None:
                number = await choose_to_practise(tx, player.id, idea)
                attempt = await self._begin(
                    tx, player.id, number, may_be_rated=False, practising=idea
                )
            new_idea = await _new_idea(tx, attempt, idea)
        return replace(await self._attempts.show(attempt), new_idea=new_idea)

    async def numbered(self, player: Player, number: int) -> model.PuzzleBoard:
        """The puzzle with this number, unrated unless it is the one waiting for a result."""
        async with self._db.transaction(player.id) as tx:
            attempt = await self._begin(tx, player.id, number, may_be_rated=False)
        return await self._attempts.show(attempt)

    async def claim_share(self, player: Player, number: int, channel: int) -> model.Attempt:
        """Take the one share that a server allows. Release it if the post fails."""
        attempt = await self._attempts.load(player.id, model.AttemptKey(puzzle=number))
        if not (attempt.solved or attempt.state is model.AttemptState.SOLVED):
            raise model.NotSolved
        await self._members.check_not_hidden(player)
        async with self._db.transaction(player.id) as tx:
            if not await store.claim_share(tx, player.id, number, player.server or channel):
                raise AlreadyShared
            await self._limit.spend(tx, player.id, channel)
        return attempt

    async def record(self, player: int, since: int = 0) -> model.PuzzleRecord | None:
        """Their results `since` a Unix time. None until the player has had any rated result."""
        ever = await store.results(self._db, player)
        if not ever:
            return None
        results = [result for result in ever if seconds_of(result.rated_at) >= since]
        before = [first.rating - first.change for first in results[:1]]
        return model.PuzzleRecord(
            rating=await store.rating(self._db, player),
            history=before + [result.rating for result in results],
            rated_at=[seconds_of(result.rated_at) for result in results],
            attempts=len(results),
            solved=sum(result.solved for result in results),
            weakest=_weakest_idea(results),
        )
