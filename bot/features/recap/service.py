"""Which servers are owed yesterday's recap, and what it says."""

from collections import Counter
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.engine.scoring import is_winning
from bot.features.daily import store as dailies
from bot.features.daily.service.streaks import Streaks
from bot.features.recap import store
from bot.features.recap.model import POSTS, PodiumStep, Problem, Recap
from bot.game import days
from bot.game.days import Day
from bot.game.store import servers
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.outbox import Setback

PODIUM = 3
_PROBLEMS = {
    Setback.FORBIDDEN: Problem.FORBIDDEN,
    Setback.GONE: Problem.GONE,
    Setback.REFUSED: Problem.REFUSED,
}


class Recaps:
    def __init__(self, db: Database, clock: Clock, streaks: Streaks) -> None:
        self._db, self._clock, self._streaks = db, clock, streaks

    async def owe_due(self) -> None:
        """Only ever yesterday's, so a long outage ends in one post and not a flood."""
        now = self._clock()
        for zone in await store.zones(self._db):
            day, hour = days.today(now, zone) - 1, now.astimezone(ZoneInfo(zone)).hour
            for server, *_ in await store.due(self._db, zone, day, hour):
                played = await dailies.server_played(self._db, server, day)
                async with self._db.transaction(server) as tx:
                    await store.consider(tx, server, day)
                    if played and await store.claim(tx, server, day):
                        await outbox.owe(tx, POSTS, server, day, server)

    async def channel(self, server: int, day: Day) -> int | None:
        """None if the recap was turned off, or overtaken by the next, while it waited."""
        schedule = await store.load(self._db, server)
        return schedule.channel if schedule.considered_day <= day else None

    async def posted(self, server: int) -> None:
        await store.set_problem(self._db, server, None)

    async def set_back(self, server: int, _day: Day, setback: Setback) -> None:
        await store.set_problem(self._db, server, _PROBLEMS.get(setback, Problem.FAILING))

    async def compose(self, server: int, day: Day) -> Recap | None:
        tries = await store.finished_tries(self._db, server, day)
        if not tries:
            return None
        podium, rank = [], 1
        for (score, perfect), tied in groupby(tries, lambda tried: (tried.score, tried.perfect)):
            if rank > PODIUM:
                break
            podium.append(PodiumStep(rank, score, bool(perfect), [tried.name for tried in tied]))
            rank += len(podium[-1].names)
        fatal_moves = Counter(sorted(tried.fatal_move for tried in tries if tried.fatal_move))
        return Recap(
            day,
            podium,
            len(tries),
            sum(is_winning(tried.score) for tried in tries),
            await self._streaks.of_server(await servers.load(self._db, server), day),
            max(fatal_moves, key=fatal_moves.__getitem__, default=None),
        )
