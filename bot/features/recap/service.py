"""Which servers are due yesterday's recap, and what it says."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.engine.scoring import is_winning
from bot.features.daily import store as daily_store
from bot.features.daily.model import MemberResult
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.recap import store
from bot.features.recap.model import CORRECTIONS, POSTS, PodiumStep, Recap, RecapPost, RecapProblem
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.service.champions import Champions, IsMember
from bot.game import days
from bot.game.days import Day
from bot.game.store import servers
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.outbox import DeliveryFailure, OutboxItem

PODIUM = 3
_PROBLEMS = {
    DeliveryFailure.FORBIDDEN: RecapProblem.FORBIDDEN,
    DeliveryFailure.NOT_FOUND: RecapProblem.GONE,
    DeliveryFailure.REJECTED: RecapProblem.REFUSED,
    DeliveryFailure.THREAD_ARCHIVED: RecapProblem.REFUSED,
}


def _periods_ending_on(day: Day) -> list[ScoringWindow]:
    """The week and the month of which this is the last day, if any."""
    windows = (ScoringWindow.around(day, unit) for unit in (Unit.WEEK, Unit.MONTH))
    return [window for window in windows if window.last == day]


def _podium(results: Sequence[MemberResult]) -> list[PodiumStep]:
    """The top ranks of results that are in order, the best first."""
    steps = []
    rank = 1
    for score, group in groupby(results, lambda each: each.result.score):
        if rank > PODIUM:
            break
        tied = list(group)
        names = [each.name for each in tied]
        steps.append(
            PodiumStep(rank=rank, score=score, perfect=tied[0].result.perfect, names=names)
        )
        rank += len(tied)
    return steps


def _commonest_losing_move(results: Sequence[MemberResult]) -> int | None:
    """The move at which most games were lost, and the earliest if several tie."""
    losses = Counter(each.result.fatal_move for each in results if each.result.fatal_move)
    return min(losses, key=lambda move: (-losses[move], move), default=None)


class Recaps:
    """Schedules recaps and their corrections, and gathers what they say."""

    def __init__(
        self, *, db: Database, clock: Clock, tries: Tries, streaks: Streaks, champions: Champions
    ) -> None:
        self._tries = tries
        self._champions = champions
        self._db = db
        self._clock = clock
        self._streaks = streaks

    async def enqueue_due(self) -> None:
        """Queue only yesterday's recaps, so that a long outage ends in one post and not a flood."""
        now = self._clock()
        for zone in await store.zones(self._db):
            day = days.today(now, zone) - 1
            hour = now.astimezone(ZoneInfo(zone)).hour
            for server in await store.due(self._db, zone, day, hour):
                played = await self._has_news(server, day)
                async with self._db.transaction(server) as tx:
                    await store.mark_considered(tx, server, day)
                    if played and await store.claim(tx, server, day):
                        await outbox.enqueue(tx, POSTS, server, part=day, server=server)

    async def _has_news(self, server: int, day: Day) -> bool:
        """Whether anyone played the day, or a week or a month that ends on it."""
        first = min((window.first for window in _periods_ending_on(day)), default=day)
        for earlier in range(day, first - 1, -1):
            if await daily_store.server_played(self._db, server, earlier):
                return True
        return False

    async def enqueue_corrections(self) -> None:
        """Queue a second look at each recap whose date has now closed."""
        for post in await store.posts_to_correct(self._db, days.last_closed(self._clock())):
            await outbox.enqueue(
                self._db, CORRECTIONS, post.server, part=post.day, server=post.server
            )

    async def channel(self, server: int, day: Day) -> int | None:
        """Where to post a day's recap. None if it was turned off, or the next is due already."""
        schedule = await store.load(self._db, server)
        return schedule.channel if schedule.considered_day <= day else None

    async def note_posted(self, posted: RecapPost) -> None:
        await store.set_problem(self._db, posted.server, None)
        await store.add_post(self._db, posted)

    async def uncorrected(self, server: int, day: Day) -> RecapPost | None:
        return await store.find_post(self._db, server, day)

    async def note_corrected(self, server: int, day: Day) -> None:
        await store.remove_post(self._db, server, day)

    async def on_correction_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        if failure is not DeliveryFailure.TEMPORARY:
            await self.note_corrected(item.subject, item.part)

    async def on_post_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        await store.set_problem(
            self._db, item.subject, _PROBLEMS.get(failure, RecapProblem.FAILING)
        )

    async def compose(self, server: int, day: Day, is_member: IsMember) -> Recap | None:
        """The day's recap as it stands now, or None if there is nothing to say."""
        results = await self._tries.results(server, day)
        champions = {
            period.unit: await self._champions.of(server, period, is_member)
            for period in _periods_ending_on(day)
        }
        if not results and not any(champions.values()):
            return None
        return Recap(
            day=day,
            podium=_podium(results),
            players=len(results),
            winners=sum(is_winning(each.result.score) for each in results),
            streak=await self._streaks.of_server(await servers.load(self._db, server), day),
            worst_move=_commonest_losing_move(results),
            week=champions.get(Unit.WEEK, []),
            month=champions.get(Unit.MONTH, []),
        )
