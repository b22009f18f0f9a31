"""Which servers are owed yesterday's recap, and what it says."""

from collections import Counter
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.engine.scoring import is_winning
from bot.features.daily.service.streaks import Streaks
from bot.features.recap import store
from bot.features.recap.model import Due, PodiumStep, Problem, Recap
from bot.game import days
from bot.game.days import Day
from bot.game.store import servers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

PODIUM = 3


class Recaps:
    def __init__(self, db: Database, clock: Clock, streaks: Streaks) -> None:
        self._db, self._clock, self._streaks = db, clock, streaks

    async def due(self) -> list[Due]:
        """Only ever yesterday's, so a long outage ends in one post and not a flood."""
        now, due = self._clock(), []
        for zone in await store.zones(self._db):
            day, hour = days.today(now, zone) - 1, now.astimezone(ZoneInfo(zone)).hour
            due += [Due(schedule, day) for schedule in await store.due(self._db, zone, day, hour)]
        return due

    async def claim(self, due: Due) -> Recap | None:
        """None if nobody played, or another process has it.

        The claim comes before the post: a crash between them loses a recap, never repeats one.
        """
        server, last_day = due.schedule.server, due.schedule.last_day
        recap = await self.compose(server, due.day)
        return recap if await store.move_last_day(self._db, server, last_day, due.day) else None

    async def settle(self, due: Due, problem: Problem | None) -> None:
        schedule = due.schedule
        if problem is Problem.FAILING:
            await store.move_last_day(self._db, schedule.server, due.day, schedule.last_day)
        if problem != schedule.problem:
            await store.set_problem(self._db, schedule.server, problem)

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
