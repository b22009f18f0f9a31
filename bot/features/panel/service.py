"""Placing a panel, and deciding when it is edited."""

from dataclasses import replace

from bot.features.panel import store
from bot.features.panel.model import REMOVALS, UPDATES, Panel, PanelContent
from bot.features.standings import store as standings_store
from bot.features.standings.model import Tab
from bot.game import days
from bot.game.store import servers
from bot.platform import outbox
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.outbox import DeliveryFailure, OutboxItem

SECONDS_BETWEEN_EDITS = 300


async def remove(tx: Sql, server: int) -> None:
    """Turn a server's panel off, and have its message deleted."""
    panel = await store.load(tx, server)
    await store.remove(tx, server)
    if panel and panel.message:
        await outbox.enqueue(tx, REMOVALS, panel.message, server=server, channel=panel.channel)


async def place(tx: Sql, server: int, channel: int) -> None:
    """Put a server's panel in a channel. One that is already in that channel is kept."""
    old = await store.load(tx, server)
    if old and old.channel == channel:
        panel = old
    else:
        await remove(tx, server)
        panel = Panel(server=server, channel=channel)
    await store.save(tx, replace(panel, asked=True, failed=False))
    await outbox.enqueue(tx, UPDATES, server, server=server)


async def mark_outdated(tx: Sql, server: int) -> None:
    """Have the panel edited as soon as it may be, even if its figures are the same."""
    if panel := await store.load(tx, server):
        await store.save(tx, replace(panel, day=None))


class Panels:
    """Keeps each panel current, with at most one edit in five minutes."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def content(self, server: int) -> PanelContent:
        now = self._clock()
        zone = (await servers.load(self._db, server)).zone
        day = days.today(now, zone)
        players = (await standings_store.counts(self._db, server, Tab.TODAY.window(day))).total
        return PanelContent(day=day, players=players, next_begins=days.next_begins(now, zone))

    async def enqueue_due(self) -> None:
        for panel in await store.not_edited_within(
            self._db, unix_seconds(self._clock), SECONDS_BETWEEN_EDITS
        ):
            content = await self.content(panel.server)
            if content.day != panel.day or content.players != panel.players:
                await outbox.enqueue(self._db, UPDATES, panel.server, server=panel.server)

    async def due(self, server: int) -> Panel | None:
        """The server's panel, if it may be posted or edited now."""
        panel = await store.load(self._db, server)
        if panel is None or panel.failed:
            return None
        since_edit = unix_seconds(self._clock) - panel.edited_at
        return panel if panel.asked or since_edit >= SECONDS_BETWEEN_EDITS else None

    async def note_shown(self, panel: Panel, message: int, content: PanelContent) -> None:
        """Record what the panel now shows, unless an admin has just moved it."""
        shown = replace(
            panel,
            message=message,
            day=content.day,
            players=content.players,
            edited_at=unix_seconds(self._clock),
            asked=False,
        )
        async with self._db.transaction(panel.server) as tx:
            latest = await store.load(tx, panel.server)
            if latest and latest.channel == panel.channel:
                await store.save(tx, shown)

    async def on_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        panel = await store.load(self._db, item.subject)
        if panel is None:
            return
        if failure is DeliveryFailure.THREAD_ARCHIVED and not panel.asked:
            # It is tried every five minutes, and so catches up when the thread is next used.
            await store.save(self._db, replace(panel, edited_at=unix_seconds(self._clock)))
        elif failure is not DeliveryFailure.TEMPORARY:
            await store.save(self._db, replace(panel, failed=True))
