"""What a server's daily post says, and when it is made and edited.

Of a settled day, it says only what was stored.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

from bot.engine.pyramid import PLACES
from bot.engine.rules import Mode
from bot.engine.scoring import RUN_POINTS
from bot.features.daily import store as daily_store
from bot.features.daily.model import day_of
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.streaks import Streaks
from bot.features.server.daily_post import model, store
from bot.features.server.departure import has_departed
from bot.features.standings import store as standings_store
from bot.features.standings.division import store as division_store
from bot.features.standings.model import PlayerTotal, ScoringWindow, Unit
from bot.features.standings.settled import store as settled_store
from bot.features.standings.settled.service import is_settled
from bot.game import days
from bot.game.ranking import shared_ranks
from bot.game.service.endings import Ending
from bot.game.store import servers
from bot.platform import outbox, timers
from bot.platform.clock import Clock, from_seconds, unix_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.journal import Entry, Journal
from bot.platform.outbox import DeliveryFailure, OutboxItem
from bot.platform.timers import LOOK_AGAIN

PODIUM = 3
LISTED = 20


def periods_ending_on(day: days.Day) -> list[ScoringWindow]:
    """The week and the month of which this is the last day, if any."""
    windows = (ScoringWindow.around(day, unit) for unit in (Unit.WEEK, Unit.MONTH))
    return [window for window in windows if window.last == day]


def _podium(rows: Sequence[PlayerTotal]) -> list[model.PodiumStep]:
    """The steps for a table's top ranks. A score of 0 has none."""
    steps = []
    rank = 1
    for score, group in groupby(rows, lambda row: row.total.score):
        tied = list(group)
        if score:
            names = [row.name for row in tied]
            perfect = bool(tied[0].total.perfect)
            steps.append(model.PodiumStep(rank=rank, score=score, perfect=perfect, names=names))
        rank += len(tied)
    return steps


@dataclass
class PostContents:
    """Gathers a date's results, and those of the date before."""

    _db: Database
    _deals: DailyDeals
    _streaks: Streaks

    async def yesterday(self, server: int, day: days.Day) -> model.Yesterday | None:
        """None until the day is settled, and if there is nothing to say of it."""
        settled = await settled_store.find_day(self._db, server, day)
        if settled is None or not settled.has_table:
            return None
        table = ScoringWindow.around(day, Unit.DAY).table(server)
        against_best_loss = await standings_store.counts(self._db, table, RUN_POINTS[PLACES - 1])
        titles = [
            title
            for period in periods_ending_on(day)
            if (title := await settled_store.title_of(self._db, period.table(server)))
        ]
        if not (against_best_loss.total or titles):
            return None
        week = ScoringWindow.around(day, Unit.WEEK)
        in_form = None
        had_divisions = False
        if day == week.last:
            in_form = await settled_store.in_form(self._db, week.table(server))
            had_divisions = await division_store.has_ended(self._db, server, week.first)
        return model.Yesterday(
            day=day,
            podium=_podium(await standings_store.top_ranks(self._db, table, PODIUM)),
            players=against_best_loss.total,
            winners=against_best_loss.above,
            streak=settled.streak,
            titles=titles,
            in_form=in_form,
            division_week=week.first if had_divisions else None,
        )

    async def post(self, server: int, day: days.Day, language: str) -> model.DailyPost:
        """The post of that date, as it stands now."""
        table = ScoringWindow.around(day, Unit.DAY).table(server)
        is_forgotten = await settled_store.is_forgotten(self._db, server, day)
        rows = [] if is_forgotten else await standings_store.page(self._db, table, 0, LISTED)
        cleared = await daily_store.who_cleared(self._db, day, [row.player for row in rows])
        leaders = []
        for row, rank in zip(rows, shared_ranks([row.total.score for row in rows]), strict=True):
            streak = await self._streaks.of_player(row.player, server, on=day)
            leaders.append(
                model.Finisher(
                    standing=row.standing(rank),
                    streak=streak.current,
                    cleared=row.player in cleared,
                )
            )
        return model.DailyPost(
            day=day,
            is_face_down=await self._deals.mode_of(day) is Mode.FACE_DOWN,
            yesterday=await self.yesterday(server, day - 1),
            leaders=leaders,
            finishers=(await standings_store.counts(self._db, table)).total,
            language=language,
            is_forgotten=is_forgotten,
        )


POST_MADE = "daily post"  # in the journal, a server's latest
_PROBLEMS = {
    DeliveryFailure.FORBIDDEN: model.PostProblem.FORBIDDEN,
    DeliveryFailure.NOT_FOUND: model.PostProblem.GONE,
    DeliveryFailure.REJECTED: model.PostProblem.REFUSED,
    DeliveryFailure.THREAD_ARCHIVED: model.PostProblem.REFUSED,
}


async def post_now(tx: Sql, server: int, today: days.Day) -> None:
    """Post whatever the hour. If today has had its post, it moves to the present channel."""
    await store.mark_considered(tx, server, today)
    await store.claim(tx, server, today)
    await store.set_asked(tx, server, asked=True)
    await outbox.enqueue(tx, model.POSTS, server, part=today, server=server)


async def after_ending(tx: Sql, ending: Ending) -> None:
    await store.mark_changed_for(tx, ending.game.player, day_of(ending.game))
    waiting = await store.waiting_for(tx, ending.game.player, day_of(ending.game))
    await timers.schedule(tx, model.POSTING, dict.fromkeys(waiting))


async def after_settling(tx: Sql, server: int, day: days.Day) -> None:
    await store.mark_changed_on(tx, server, first=day)
    if (await store.load(tx, server)).channel:
        await timers.schedule(tx, model.POSTING, {server: None})


async def after_hiding(tx: Sql, server: int, _player: int) -> None:
    await store.mark_changed_on(tx, server)


async def after_second_chance(tx: Sql, ending: Ending) -> None:
    if ending.game.day is not None:
        await store.mark_changed_for(tx, ending.game.player, ending.game.day)


@dataclass
class DailyPosts:
    """Queues each server's post once a date, and its edits."""

    _db: Database
    _clock: Clock
    _journal: Journal

    def __post_init__(self) -> None:
        self._journal.on_replay(POST_MADE, self._note_posted_again)

    async def post_if_due(self, server: int) -> datetime | None:
        """Queue only today's post, so that a long outage ends in one post and not a flood.

        It is due at the server's hour if yesterday has news, or else once a try has been finished.
        """
        schedule = await store.load(self._db, server)
        is_off = schedule.channel is None or schedule.problem is model.PostProblem.GONE
        if is_off or await has_departed(self._db, server):
            return None
        zones = await servers.zone_history(self._db, server)
        today = days.today(self._clock(), zones.zone)
        if self._clock() < (due_at := schedule.due_at(today, zones)):
            return due_at
        if not await is_settled(self._db, server, today - 1):
            return self._clock() + LOOK_AGAIN
        if schedule.considered_day != today:
            has_news = await settled_store.find_day(self._db, server, today - 1) is not None
            await self._consider(server, today, should_post=has_news)
        todays_table = ScoringWindow.around(today, Unit.DAY).table(server)
        if (
            schedule.last_day < today
            and (await standings_store.counts(self._db, todays_table)).total
        ):
            await self._consider(server, today, should_post=True)
        return schedule.due_at(today + 1, zones)

    async def _consider(self, server: int, day: days.Day, *, should_post: bool) -> None:
        async with self._db.transaction(server) as tx:
            await store.mark_considered(tx, server, day)
            if should_post and await store.claim(tx, server, day):
                await outbox.enqueue(tx, model.POSTS, server, part=day, server=server)

    async def edit_if_due(self, server: int) -> datetime | None:
        """Queue the changed posts that may be edited now, and say when the next one may."""
        now = unix_seconds(self._clock)
        changed = await store.changed_posts_on(self._db, server)
        if not changed or await has_departed(self._db, server):
            return None
        zones = await servers.zone_history(self._db, server)
        yesterday = max(post.day for post in changed) - 1
        is_overdue = self._clock() >= zones.settles_at(yesterday)
        if is_overdue and not await is_settled(self._db, server, yesterday):  # after a restore
            return self._clock() + LOOK_AGAIN
        for post in (post for post in changed if post.editable_at <= now):
            async with self._db.transaction(server) as tx:
                await store.mark_checked(tx, post, now)
                await outbox.enqueue(
                    tx, model.EDITS, server, part=post.day, server=server, channel=post.channel
                )
        later = [post.editable_at for post in await store.changed_posts_on(self._db, server)]
        return from_seconds(min(later)) if later else None

    async def forget_old_posts(self) -> None:
        last_closed = days.last_closed(self._clock())
        await store.remove_posts_before(self._db, last_closed + 1 - model.EDITED_FOR_DAYS)

    async def is_out_of_date(self, server: int, day: days.Day) -> bool:
        return day < days.today(self._clock(), (await servers.load(self._db, server)).zone)

    async def wait_for_a_try(self, server: int, day: days.Day) -> None:
        """Put off a post that turned out to have nothing to say."""
        async with self._db.transaction(server) as tx:
            await store.release(tx, server, day)
            await timers.schedule(tx, model.POSTING, {server: None})  # one may have ended just now

    async def note_posted(
        self, server: int, channel: int, message: int, content: model.DailyPost
    ) -> None:
        now = unix_seconds(self._clock)
        post = model.PostedMessage(
            server=server,
            day=content.day,
            channel=channel,
            message=message,
            digest=content.digest(),
            posted_at=now,
            checked_at=now,
            changed=True,  # a try may have ended while it was being posted
        )
        async with self._db.transaction(server) as tx:
            await store.set_problem(tx, server, None)
            await store.set_asked(tx, server, asked=False)
            await store.save_post(tx, post)
            kept = timedelta(days=model.EDITED_FOR_DAYS + 1)
            await self._journal.record(tx, POST_MADE, str(server), json.dumps(vars(post)), kept)
        await self._journal.save()

    async def _note_posted_again(self, entries: Sequence[Entry]) -> None:
        for post in (model.PostedMessage(**json.loads(entry.details)) for entry in entries):
            async with self._db.transaction(post.server) as tx:
                schedule = await store.load(tx, post.server)
                await store.save(tx, schedule)
                await store.mark_considered(tx, post.server, max(post.day, schedule.considered_day))
                await store.claim(tx, post.server, post.day)
                await store.set_asked(tx, post.server, asked=False)
                await store.save_post(tx, post)

    async def on_edit_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        """A post that was deleted stays so. Today's is made anew if it is another application's."""
        server, day = item.subject, item.part
        is_anothers = failure is DeliveryFailure.NOT_OUR_MESSAGE
        if is_anothers or failure is DeliveryFailure.NOT_FOUND:
            post_anew = is_anothers and not await self.is_out_of_date(server, day)
            async with self._db.transaction(server) as tx:
                await store.remove_post(tx, server, day)
                if post_anew:
                    await outbox.enqueue(tx, model.POSTS, server, part=day, server=server)

    async def on_post_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        problem = _PROBLEMS.get(failure, model.PostProblem.FAILING)
        await store.set_problem(self._db, item.subject, problem)
