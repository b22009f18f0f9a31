"""Which servers are owed yesterday's recap, and what it says."""

from collections import Counter
from collections.abc import Awaitable, Callable
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.engine.scoring import is_winning
from bot.features.daily import store as dailies
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.recap import store
from bot.features.recap.model import CORRECTIONS, POSTS, PodiumStep, Posted, Problem, Recap
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.service.champions import Champions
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


def _ending(day: Day) -> list[ScoringWindow]:
    windows = (ScoringWindow.around(day, unit) for unit in (Unit.WEEK, Unit.MONTH))
    return [window for window in windows if window.last == day]


class Recaps:
    def __init__(
        self, db: Database, clock: Clock, tries: Tries, streaks: Streaks, champions: Champions
    ) -> None:
        self._tries, self._champions = tries, champions
        self._db, self._clock, self._streaks = db, clock, streaks

    async def owe_due(self) -> None:
        """Only ever yesterday's, so a long outage ends in one post and not a flood."""
        now = self._clock()
        for zone in await store.zones(self._db):
            day, hour = days.today(now, zone) - 1, now.astimezone(ZoneInfo(zone)).hour
            for server, *_ in await store.due(self._db, zone, day, hour):
                played = await self._has_news(server, day)
                async with self._db.transaction(server) as tx:
                    await store.consider(tx, server, day)
                    if played and await store.claim(tx, server, day):
                        await outbox.owe(tx, POSTS, server, day, server)

    async def _has_news(self, server: int, day: Day) -> bool:
        """A week or a month has a champion even if nobody played its last day."""
        first = min((window.first for window in _ending(day)), default=day)
        for earlier in range(day, first - 1, -1):
            if await dailies.server_played(self._db, server, earlier):
                return True
        return False

    async def owe_corrections(self) -> None:
        for server, day in await store.posts_to_correct(self._db, days.last_closed(self._clock())):
            await outbox.owe(self._db, CORRECTIONS, server, day, server)

    async def channel(self, server: int, day: Day) -> int | None:
        """None if the recap was turned off, or overtaken by the next, while it waited."""
        schedule = await store.load(self._db, server)
        return schedule.channel if schedule.considered_day <= day else None

    async def posted(self, posted: Posted) -> None:
        await store.set_problem(self._db, posted.server, None)
        await store.add_post(self._db, posted)

    async def uncorrected(self, server: int, day: Day) -> Posted | None:
        return await store.find_post(self._db, server, day)

    async def corrected(self, server: int, day: Day, setback: Setback | None = None) -> None:
        if setback is not Setback.FAILING:
            await store.remove_post(self._db, server, day)

    async def set_back(self, server: int, _day: Day, setback: Setback) -> None:
        await store.set_problem(self._db, server, _PROBLEMS.get(setback, Problem.FAILING))

    async def compose(
        self, server: int, day: Day, is_there: Callable[[int], Awaitable[object]]
    ) -> Recap | None:
        results = await self._tries.results(server, day)
        champions = {w.unit: await self._champions.of(server, w, is_there) for w in _ending(day)}
        if not results and not any(champions.values()):
            return None
        podium, rank = [], 1
        for (score, perfect), tied in groupby(results, lambda r: (r[1].score, bool(r[1].perfect))):
            if rank > PODIUM:
                break
            podium.append(PodiumStep(rank, score, perfect, [name for name, _ in tied]))
            rank += len(podium[-1].names)
        fatal_moves = Counter(sorted(tried.fatal_move for _, tried in results if tried.fatal_move))
        return Recap(
            day,
            podium,
            len(results),
            sum(is_winning(tried.score) for _, tried in results),
            await self._streaks.of_server(await servers.load(self._db, server), day),
            max(fatal_moves, key=fatal_moves.__getitem__, default=None),
            champions.get(Unit.WEEK, []),
            champions.get(Unit.MONTH, []),
        )
