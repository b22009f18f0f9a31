"""Setting reminders, and deciding who is due one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from zoneinfo import ZoneInfo

from bot.features.daily import store as daily_store
from bot.features.reminder import store
from bot.features.reminder.model import (
    CONFIRMATIONS,
    IN_DMS,
    MOST_IGNORED,
    REMINDERS,
    REMINDING,
    STOP_NOTICES,
    Reminder,
    ReminderStatus,
    StopReason,
)
from bot.features.server import departure as departure
from bot.game import days
from bot.game.days import Day
from bot.game.model import Player, player_digest
from bot.game.service.members import Members
from bot.game.store import offers, players, servers
from bot.platform import outbox, timers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.journal import Entry, Journal
from bot.platform.outbox import NEW_DM, DeliveryFailure, OutboxItem

TURNED_OFF = "reminder off"  # its subject in the journal is the player's digest
# Any other failure says nothing about the player, so their reminder stays on.
_STOP_REASONS = {
    DeliveryFailure.DMS_REFUSED: StopReason.REFUSED,
    DeliveryFailure.NO_SHARED_SERVER: StopReason.NO_SHARED_SERVER,
}


@dataclass
class Reminders:
    """Keeps each player's reminder, and queues its DMs."""

    _db: Database
    _clock: Clock
    _members: Members
    _journal: Journal

    def __post_init__(self) -> None:
        self._journal.on_replay(TURNED_OFF, self._turn_off_again)

    async def _zone(self, server: int | None) -> str:
        return (await servers.load(self._db, server)).zone

    async def status(self, player: int, asked_on: int | None = None) -> ReminderStatus:
        reminder = await store.load(self._db, player)
        here = await self._zone(asked_on)
        if reminder is None:
            return ReminderStatus(reminder=None, zone=here, zone_here=here, language=None)
        if not reminder.stopped and await departure.has_departed(self._db, reminder.server):
            reminder = replace(reminder, stopped=StopReason.BOT_LEFT)
        language = await players.language(self._db, player) or reminder.locale
        zone = await self._zone(reminder.server)
        return ReminderStatus(
            reminder=reminder,
            zone=zone,
            next_at=days.next_at(self._clock(), time(reminder.hour, reminder.minute), zone),
            zone_here=here,
            language=language,
        )

    async def ask(self, player: Player, hour: int | None, locale: str | None = None) -> bool:
        """Set the player's reminder for an hour in their server's zone, or with None for this time.

        Returns whether it was off.
        """
        await self._members.join(player)
        now = self._clock().astimezone(ZoneInfo(await self._zone(player.server)))
        today = days.day_of(now.date())
        at = time(now.hour, now.minute) if hour is None else time(hour)
        # If that time has already come, today counts as done and the first reminder is tomorrow's.
        last_day = today if now.time() >= at else today - 1
        async with self._db.transaction(player.id) as tx:
            old = await store.load(tx, player.id)
            channel = old.channel if old and not old.stopped else None
            was_sent_today = old is not None and old.ignored > 0 and old.last_day >= today
            await store.save(
                tx,
                Reminder(
                    player=player.id,
                    server=player.server,
                    hour=at.hour,
                    minute=at.minute,
                    last_day=today if was_sent_today else last_day,
                    ignored=int(was_sent_today),
                    locale=locale,
                    channel=channel,
                ),
            )
            await timers.schedule(tx, REMINDING, {player.server or IN_DMS: None})
            was_off = old is None or old.stopped is not None
            if was_off:
                asked_at = int(now.timestamp())
                await outbox.enqueue(tx, CONFIRMATIONS, player.id, part=asked_at, channel=NEW_DM)
        return was_off

    async def turn_off(self, player: int) -> None:
        async with self._db.transaction(player) as tx:
            if await store.remove(tx, player):
                await self._journal.record(tx, TURNED_OFF, player_digest(player))
        await self._journal.save()

    async def _turn_off_again(self, entries: Sequence[Entry]) -> None:
        digests = {entry.subject for entry in entries}
        for player in (await players.with_digests(self._db, [store.TABLE], digests)).values():
            await store.remove(self._db, player)

    async def should_offer(self, player: int, game: int) -> bool:
        """True for one game's end screen, and only if the player has no reminder."""
        if await store.load(self._db, player):
            return False
        await offers.claim(self._db, player, "reminder", game)
        return await offers.made_on(self._db, player, "reminder") == game

    async def send_if_due(self, server_id: int) -> datetime | None:
        server = None if server_id == IN_DMS else server_id
        now = self._clock()
        zone = await self._zone(server)
        today = days.today(now, zone)
        for reminder in await store.due(
            self._db, server, today, now.astimezone(ZoneInfo(zone)).time()
        ):
            await self._consider(reminder, today)
        times = await store.times(self._db, server)
        return min((days.next_at(now, each, zone) for each in times), default=None)

    async def _consider(self, reminder: Reminder, today: Day) -> None:
        """Queue today's DM, unless the player has played or has ignored too many."""
        player = reminder.player
        async with self._db.transaction(player) as tx:
            if await store.load(tx, player) != reminder:  # another process got here first
                return
            played = {
                t.day for t in await daily_store.tries_after(tx, player, reminder.last_day - 1)
            }
            ignored = 0 if played else reminder.ignored
            channel = reminder.channel or NEW_DM
            if await departure.has_departed(tx, reminder.server):
                await store.stop(tx, player, StopReason.BOT_LEFT)
                await outbox.enqueue(tx, STOP_NOTICES, player, part=today, channel=channel)
            elif today in played or await daily_store.is_spent(tx, today, player):
                await store.save(tx, replace(reminder, last_day=today, ignored=0))
            elif ignored >= MOST_IGNORED:
                await store.stop(tx, player, StopReason.IGNORED)
            else:
                await store.save(tx, replace(reminder, last_day=today, ignored=ignored + 1))
                await outbox.enqueue(
                    tx, REMINDERS, player, part=today, server=reminder.server, channel=channel
                )

    async def wanted(self, player: int, day: Day | None = None) -> ReminderStatus | None:
        """The reminder, unless it was turned off, or `day` was played or has passed, meanwhile."""
        status = await self.status(player)
        if status.reminder is None or status.reminder.stopped:
            return None
        if day is None:
            return status
        passed = day != days.today(self._clock(), status.zone)
        if passed or await daily_store.find_try(self._db, day, player):
            return None
        return None if await daily_store.is_spent(self._db, day, player) else status

    async def on_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        if reason := _STOP_REASONS.get(failure):
            await store.stop(self._db, item.subject, reason)

    async def untold_stop(self, player: int) -> StopReason | None:
        """Why the player's reminder stopped, if they have not been told."""
        reminder = await store.load(self._db, player)
        return reminder.stopped if reminder and reminder.untold else None
