"""The panel: one lasting post with buttons for the daily, the standings and a puzzle."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

import discord

from bot.features.daily.views import daily_button, daily_title
from bot.features.puzzle.views import puzzle_button
from bot.features.server.departure import has_departed
from bot.features.standings import store as standings_store
from bot.features.standings.model import Tab
from bot.features.standings.views import standings_button
from bot.game import days
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.service.endings import Ending
from bot.game.store import servers
from bot.platform import outbox, timers
from bot.platform.clock import Clock, from_seconds, unix_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import RecordTable
from bot.platform.discord.delivery import Delivery
from bot.platform.discord.error_codes import NOT_OUR_MESSAGE, THREAD_ARCHIVED
from bot.platform.discord.messages import Message, countdown, embed
from bot.text.language import _, ngettext

UPDATING = timers.Job("update the panel")
# The subject is the server.
UPDATES = outbox.Topic(name="panel", urgency=outbox.Urgency.SOMETIME, makes_posts=True)
# The subject is the message.
REMOVALS = outbox.Topic(name="panel's removal", urgency=outbox.Urgency.SOON)


@dataclass(frozen=True, kw_only=True)
class Panel:
    """Where a server's panel is, and what it showed when it was last edited."""

    server: int
    channel: int
    message: int | None = None
    day: days.Day | None = None
    players: int | None = None
    edited_at: int = 0
    asked: bool = True  # an admin has just asked for it, so it is posted if it is not there
    failed: bool = False  # the last attempt did

    @property
    def is_gone(self) -> bool:
        """It stays so until an admin asks for it again."""
        return self.message is None and not self.asked


@dataclass(frozen=True, kw_only=True)
class PanelContent:
    """What a panel should show now."""

    day: days.Day
    players: int
    next_begins: datetime


PANELS = RecordTable(name="panels", key=("server",), record=Panel, player_columns=())


async def load(db: Sql, server: int) -> Panel | None:
    return await PANELS.load(db, server=server)


async def save(db: Sql, panel: Panel) -> None:
    await PANELS.upsert(db, **vars(panel))
    await timers.schedule(db, UPDATING, {panel.server: None})


SECONDS_BETWEEN_EDITS = 300


async def turn_off(tx: Sql, server: int) -> None:
    """Turn a server's panel off, and have its message deleted."""
    panel = await load(tx, server)
    await PANELS.delete(tx, server=server)
    if panel and panel.message:
        await outbox.enqueue(tx, REMOVALS, panel.message, server=server, channel=panel.channel)


async def place(tx: Sql, server: int, channel: int) -> None:
    """Put a server's panel in a channel. One that is already in that channel is kept."""
    old = await load(tx, server)
    if old and old.channel == channel:
        panel = old
    else:
        await turn_off(tx, server)
        panel = Panel(server=server, channel=channel)
    await save(tx, replace(panel, asked=True, failed=False))
    await outbox.enqueue(tx, UPDATES, server, server=server)


async def mark_outdated(tx: Sql, server: int) -> None:
    """Have the panel edited as soon as it may be, even if its figures are the same."""
    if panel := await load(tx, server):
        await save(tx, replace(panel, day=None))


async def recount_for(tx: Sql, player: int) -> None:
    """Look at the panels of a player's servers, as soon as each may be edited."""
    sql = """SELECT server, edited_at FROM members JOIN panels USING (server)
        WHERE player = $1 AND message IS NOT NULL"""
    moments = {
        row["server"]: from_seconds(row["edited_at"] + SECONDS_BETWEEN_EDITS)
        for row in await tx.read(sql, player)
    }
    await timers.schedule(tx, UPDATING, moments)


async def after_ending(tx: Sql, ending: Ending) -> None:
    await recount_for(tx, ending.game.player)


@dataclass
class Panels:
    """Keeps each panel current, with at most one edit in five minutes."""

    _db: Database
    _clock: Clock

    async def content(self, server: int) -> PanelContent:
        now = self._clock()
        zone = (await servers.load(self._db, server)).zone
        day = days.today(now, zone)
        players = (await standings_store.counts(self._db, Tab.TODAY.table(server, day))).total
        return PanelContent(day=day, players=players, next_begins=days.next_begins(now, zone))

    async def update_if_due(self, server: int) -> datetime | None:
        panel = await load(self._db, server)
        if panel is None or panel.is_gone or await has_departed(self._db, server):
            return None
        if panel.asked and not panel.failed:  # it is in the outbox
            return None
        editable_at = from_seconds(panel.edited_at + SECONDS_BETWEEN_EDITS)
        if self._clock() < editable_at:
            return editable_at
        content = await self.content(server)
        if content.day != panel.day or content.players != panel.players:
            await outbox.enqueue(self._db, UPDATES, server, server=server)
        return content.next_begins

    async def due(self, server: int) -> Panel | None:
        """The server's panel, if it may be posted or edited now."""
        panel = await load(self._db, server)
        if panel is None or panel.is_gone:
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
            failed=False,
        )
        async with self._db.transaction(panel.server) as tx:
            latest = await load(tx, panel.server)
            if latest and latest.channel == panel.channel:
                await save(tx, shown)

    async def on_failure(self, item: outbox.OutboxItem, failure: outbox.DeliveryFailure) -> None:
        panel = await load(self._db, item.subject)
        if panel is None or failure is outbox.DeliveryFailure.TEMPORARY:
            return
        if failure in (outbox.DeliveryFailure.NOT_FOUND, outbox.DeliveryFailure.MAYBE_SENT):
            panel = replace(panel, message=None, asked=False)
        # Otherwise it is tried every five minutes, and so catches up when it can.
        failed = panel.asked or failure is not outbox.DeliveryFailure.THREAD_ARCHIVED
        tried = replace(panel, failed=failed, day=None, edited_at=unix_seconds(self._clock))
        await save(self._db, tried)


def post(content: PanelContent) -> Message:
    lines = [
        f"**{daily_title(content.day)}**",
        ngettext("{count} player so far", "{count} players so far", content.players),
        _("The next deal comes {when}.", when=countdown(content.next_begins)),
    ]
    rows = [[daily_button()], [standings_button(), puzzle_button()]]
    return Message(embed=embed(_("Escalator"), lines), rows=rows)


async def update_panel(panels: Panels, languages: ServerLanguages, delivery: Delivery) -> None:
    panel = await panels.due(delivery.item.subject)
    if panel is None:
        return
    await languages.use_language_of(panel.server)
    content = await panels.content(panel.server)
    if panel.message:
        try:
            await delivery.edit(panel.channel, panel.message, post(content))
        except discord.HTTPException as error:
            # Deleting the panel is how an admin turns it off, and a post would reopen an archived
            # thread. So those are posted again only when an admin has just asked.
            is_closed = error.status == 404 or error.code == THREAD_ARCHIVED
            if error.code != NOT_OUR_MESSAGE and not (panel.asked and is_closed):
                raise
        else:
            await panels.note_shown(panel, panel.message, content)
            return
    message_id = await delivery.post(panel.channel, post(content))
    await panels.note_shown(panel, message_id, content)
    if panel.message:
        with suppress(discord.HTTPException):
            await delivery.delete(panel.channel, panel.message)


async def delete_panel(delivery: Delivery) -> None:
    with suppress(discord.NotFound):
        await delivery.delete(delivery.item.destination, delivery.item.subject)
