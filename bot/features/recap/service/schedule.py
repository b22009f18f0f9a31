"""When a server's daily post is made, and when it is edited."""

import json
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.features.daily import store as daily_store
from bot.features.daily.model import day_of
from bot.features.recap import store
from bot.features.recap.model import (
    EDITED_FOR_DAYS,
    EDITS,
    POSTS,
    DailyPost,
    RecapPost,
    RecapProblem,
    RecapSchedule,
)
from bot.features.recap.service.content import periods_ending_on
from bot.game import days
from bot.game.days import Day
from bot.game.ids import seconds_of
from bot.game.service.endings import Ending
from bot.platform import outbox
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.journal import Entry, Journal
from bot.platform.outbox import DeliveryFailure, NewItem, OutboxItem

POSTED = "daily post"  # in the journal, a server's latest
_PROBLEMS = {
    DeliveryFailure.FORBIDDEN: RecapProblem.FORBIDDEN,
    DeliveryFailure.NOT_FOUND: RecapProblem.GONE,
    DeliveryFailure.REJECTED: RecapProblem.REFUSED,
    DeliveryFailure.THREAD_ARCHIVED: RecapProblem.REFUSED,
}


async def post_now(tx: Sql, server: int, today: Day) -> None:
    """Post whatever the hour. If today has had its post, it moves to the present channel."""
    await store.mark_considered(tx, server, today - 1)
    await store.claim(tx, server, today - 1)
    await store.set_asked(tx, server, asked=True)
    await outbox.enqueue(tx, POSTS, server, part=today - 1, server=server)


async def after_ending(tx: Sql, ending: Ending) -> None:
    await store.mark_changed_for(tx, ending.game.player, day_of(ending.game))


class Recaps:
    """Queues each server's post once a date, and its edits."""

    def __init__(self, db: Database, clock: Clock, journal: Journal) -> None:
        self._journal = journal
        journal.on_replay(POSTED, self._note_posted_again)
        self._db = db
        self._clock = clock

    async def enqueue_due(self) -> None:
        """Queue only today's posts, so that a long outage ends in one post and not a flood.

        One is due at the server's hour if yesterday has news, or else at the next finished try.
        """
        now = self._clock()
        for zone in await store.zones(self._db):
            day = days.today(now, zone) - 1
            hour = now.astimezone(ZoneInfo(zone)).hour
            for server in await store.due(self._db, zone, day, hour):
                await self._consider(server, day, should_post=await self._has_news(server, day))
            for waiting in await store.waiting(self._db, zone, day):
                due_at = datetime.combine(days.date_of(day + 1), time(waiting.hour), ZoneInfo(zone))
                if seconds_of(waiting.last_finished) >= due_at.timestamp():
                    await self._consider(waiting.server, day, should_post=True)

    async def _consider(self, server: int, day: Day, *, should_post: bool) -> None:
        async with self._db.transaction(server) as tx:
            await store.mark_considered(tx, server, day)
            if should_post and await store.claim(tx, server, day):
                await outbox.enqueue(tx, POSTS, server, part=day, server=server)

    async def _has_news(self, server: int, day: Day) -> bool:
        """Whether anyone played the day, or a week or a month that ends on it."""
        first = min((window.first for window in periods_ending_on(day)), default=day)
        for earlier in range(day, first - 1, -1):
            if await daily_store.server_played(self._db, server, earlier):
                return True
        return False

    async def enqueue_edits(self) -> None:
        async with self._db.transaction() as tx:
            changed = await store.take_changed(tx, unix_seconds(self._clock))
            items = [
                NewItem(
                    subject=post.server, part=post.day, server=post.server, channel=post.channel
                )
                for post in changed
            ]
            await outbox.enqueue_each(tx, EDITS, items)

    async def forget_old_posts(self) -> None:
        last_closed = days.last_closed(self._clock())
        await store.remove_posts_before(self._db, last_closed - EDITED_FOR_DAYS)

    async def wanted(self, server: int, day: Day) -> RecapSchedule | None:
        """The server's settings, unless the post was turned off or the next is due already."""
        schedule = await store.load(self._db, server)
        return schedule if schedule.channel and schedule.considered_day <= day else None

    async def wait_for_a_try(self, server: int, day: Day) -> None:
        """Put off a post that turned out to have nothing to say."""
        await store.release(self._db, server, day)

    async def posted(self, server: int, day: Day) -> RecapPost | None:
        return await store.find_post(self._db, server, day)

    async def note_posted(
        self, server: int, channel: int, message: int, content: DailyPost
    ) -> None:
        now = unix_seconds(self._clock)
        post = RecapPost(
            server=server,
            day=content.day - 1,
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
            kept = timedelta(days=EDITED_FOR_DAYS + 1)
            await self._journal.record(tx, POSTED, str(server), json.dumps(vars(post)), kept)
        await self._journal.save()

    async def _note_posted_again(self, entries: Sequence[Entry]) -> None:
        for post in (RecapPost(**json.loads(entry.details)) for entry in entries):
            async with self._db.transaction(post.server) as tx:
                schedule = await store.load(tx, post.server)
                await store.save(tx, schedule)
                await store.mark_considered(tx, post.server, max(post.day, schedule.considered_day))
                await store.claim(tx, post.server, post.day)
                await store.set_asked(tx, post.server, asked=False)
                await store.save_post(tx, post)

    async def note_edited(self, post: RecapPost, content: DailyPost) -> None:
        await store.note_edited(self._db, post, content.digest(), unix_seconds(self._clock))

    async def on_edit_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        if failure is DeliveryFailure.NOT_FOUND:  # it was deleted, and stays so
            await store.remove_post(self._db, item.subject, item.part)

    async def on_post_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        problem = _PROBLEMS.get(failure, RecapProblem.FAILING)
        await store.set_problem(self._db, item.subject, problem)
