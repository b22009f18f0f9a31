"""A daily reminder by DM: setting it, deciding who is due one, and sending it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from enum import StrEnum
from functools import partial
from zoneinfo import ZoneInfo

import discord
from discord import ButtonStyle

from bot.features.daily import store as daily_store
from bot.features.daily.model import RANKED
from bot.features.daily.views import daily_title
from bot.features.server import departure as departure
from bot.game import days
from bot.game.delivery.board_extras import BoardExtras
from bot.game.model import Board, Player, player_digest
from bot.game.service.members import Members
from bot.game.store import offers, players, servers
from bot.game.views.board_parts import ButtonSlot, Extras
from bot.game.wiring import Feature, Services
from bot.platform import outbox, timers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.database.tables import RecordTable, as_record
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.delivery import Delivery, OutOfDate
from bot.platform.discord.error_codes import MISSING_ACCESS
from bot.platform.discord.messages import Button, Menu, Message, timestamp
from bot.platform.journal import Entry, Journal
from bot.platform.outbox import NEW_DM, DeliveryFailure, OutboxItem, Topic, Urgency
from bot.text.formats import time_of_day
from bot.text.language import _, language_for, set_language
from bot.text.typed_zones import zone_label

# The subject of each is the player. The part is the moment of asking, or the day.
CONFIRMATIONS = Topic(name="reminder's confirmation", urgency=Urgency.LIVE, makes_posts=True)
REMINDERS = Topic(name="reminder", urgency=Urgency.SOMETIME, makes_posts=True)
STOP_NOTICES = Topic(name="reminder's last notice", urgency=Urgency.SOMETIME, makes_posts=True)
REMINDING = timers.Job("send reminders")
IN_DMS = 0  # stands for a server, in the timer of those who asked in a DM
MOST_IGNORED = 7


class StopReason(StrEnum):
    """Why the bot stopped a reminder by itself. The values are stored."""

    IGNORED = "ignored"
    REFUSED = "refused"
    NO_SHARED_SERVER = "no_shared_server"
    BOT_LEFT = "bot_left"


@dataclass(frozen=True, kw_only=True)
class Reminder:
    """A player's request to be reminded of the daily."""

    player: int
    server: int | None  # where they asked, whose time zone and date it follows
    hour: int
    minute: int = 0
    last_day: days.Day  # the latest day for which a reminder was sent or skipped
    ignored: int = 0  # reminders in a row that led to no game
    stopped: StopReason | None = None
    locale: str | None = None  # their Discord's language when they asked
    channel: int | None = None  # their DM channel, once a DM has reached it
    untold: bool = False  # it has stopped, and they have yet to be told why


@dataclass(frozen=True, kw_only=True)
class ReminderStatus:
    """A player's reminder, if they have one, with what is needed to describe it."""

    reminder: Reminder | None
    zone: str  # of the reminder, or else of where the player is
    zone_here: str  # of where the player is
    language: str | None
    next_at: datetime | None = None  # when its time next comes


STORED_REMINDERS = RecordTable(
    name="reminders",
    key=("player",),
    record=Reminder,
    player_columns=("player",),
    unexported=("untold",),
    exported_as_text=("server", "channel"),
)


async def load(db: Sql, player: int) -> Reminder | None:
    return await STORED_REMINDERS.load(db, player=player)


async def save(db: Sql, reminder: Reminder) -> None:
    await STORED_REMINDERS.upsert(db, **vars(reminder))


async def stop_reminder(db: Sql, player: int, why: StopReason) -> None:
    untold = why is not StopReason.IGNORED  # the last reminder gave warning of that
    await STORED_REMINDERS.update(db, {"player": player}, stopped=why, untold=untold)


async def mark_told(db: Sql, player: int) -> bool:
    """False if the player had been told already."""
    return await STORED_REMINDERS.update(db, {"player": player, "untold": True}, untold=False)


async def set_channel(db: Sql, player: int, channel: int) -> None:
    await STORED_REMINDERS.update(db, {"player": player}, channel=channel)


def _asked_on(server: int | None) -> str:
    return f"stopped IS NULL AND server {f'= {server:d}' if server else 'IS NULL'}"


async def due(db: Sql, server: int | None, day: days.Day, now: time) -> list[Reminder]:
    """A server's reminders whose time has come or passed, and that are not done for `day`."""
    sql = f"""{STORED_REMINDERS.select_sql} WHERE {_asked_on(server)}
        AND (hour, minute) <= ($2, $3) AND last_day < $1"""
    return [as_record(Reminder, row) for row in await db.read_heavy(sql, day, now.hour, now.minute)]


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
        reminder = await load(self._db, player)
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
            old = await load(tx, player.id)
            channel = old.channel if old and not old.stopped else None
            was_sent_today = old is not None and old.ignored > 0 and old.last_day >= today
            await save(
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
            if await STORED_REMINDERS.delete(tx, player=player):
                await self._journal.record(tx, TURNED_OFF, player_digest(player))
        await self._journal.save()

    async def _turn_off_again(self, entries: Sequence[Entry]) -> None:
        digests = {entry.subject for entry in entries}
        for player in (await players.with_digests(self._db, [STORED_REMINDERS], digests)).values():
            await STORED_REMINDERS.delete(self._db, player=player)

    async def should_offer(self, player: int, game: int) -> bool:
        """True for one game's end screen, and only if the player has no reminder."""
        if await load(self._db, player):
            return False
        await offers.claim(self._db, player, "reminder", game)
        return await offers.made_on(self._db, player, "reminder") == game

    async def send_if_due(self, server_id: int) -> datetime | None:
        server = None if server_id == IN_DMS else server_id
        now = self._clock()
        zone = await self._zone(server)
        today = days.today(now, zone)
        for reminder in await due(self._db, server, today, now.astimezone(ZoneInfo(zone)).time()):
            await self._consider(reminder, today)
        sql = f"SELECT DISTINCT hour, minute FROM reminders WHERE {_asked_on(server)}"
        times = [time(row["hour"], row["minute"]) for row in await self._db.read_heavy(sql)]
        return min((days.next_at(now, each, zone) for each in times), default=None)

    async def _consider(self, reminder: Reminder, today: days.Day) -> None:
        """Queue today's DM, unless the player has played or has ignored too many."""
        player = reminder.player
        async with self._db.transaction(player) as tx:
            if await load(tx, player) != reminder:  # another process got here first
                return
            played = {
                t.day for t in await daily_store.tries_after(tx, player, reminder.last_day - 1)
            }
            ignored = 0 if played else reminder.ignored
            channel = reminder.channel or NEW_DM
            if await departure.has_departed(tx, reminder.server):
                await stop_reminder(tx, player, StopReason.BOT_LEFT)
                await outbox.enqueue(tx, STOP_NOTICES, player, part=today, channel=channel)
            elif today in played or await daily_store.is_spent(tx, today, player):
                await save(tx, replace(reminder, last_day=today, ignored=0))
            elif ignored >= MOST_IGNORED:
                await stop_reminder(tx, player, StopReason.IGNORED)
            else:
                await save(tx, replace(reminder, last_day=today, ignored=ignored + 1))
                await outbox.enqueue(
                    tx, REMINDERS, player, part=today, server=reminder.server, channel=channel
                )

    async def wanted(self, player: int, day: days.Day | None = None) -> ReminderStatus | None:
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
            await stop_reminder(self._db, item.subject, reason)

    async def untold_stop(self, player: int) -> StopReason | None:
        """Why the player's reminder stopped, if they have not been told."""
        reminder = await load(self._db, player)
        return reminder.stopped if reminder and reminder.untold else None


REMINDER = Action("reminder", private_reply=True)
CHOOSE_HOUR = Action("remindat")  # a menu
THIS_TIME = Action("remindnow")
STOP = Action("remindoff")
PLAY = Action("reminded", "server, or 0", guard_double_tap=True, private_reply=True)


HOURS = range(24)


def reminder_button() -> Button:
    return Button(_("Reminder"), REMINDER())


def _stop_button() -> Button:
    return Button(_("Stop reminders"), STOP())


def _why_stopped(reason: StopReason) -> str:
    match reason:
        case StopReason.REFUSED:
            return _(
                "**Reminder: off**, because Discord refused the DM. Allow DMs, then pick an hour."
            )
        case StopReason.NO_SHARED_SERVER:
            return _(
                "**Reminder: off.** Discord lets me DM you only while we are in a server "
                "together. Join one that has the bot, then pick an hour."
            )
        case StopReason.BOT_LEFT:
            return _(
                "**Reminder: off**, because the bot left the server where you set it. "
                "Pick an hour to have it again."
            )
        case StopReason.IGNORED:
            return _("**Reminder: off**, after a week with no game. Pick an hour to have it again.")


def _state(status: ReminderStatus) -> str:
    if status.reminder is None:
        return _(
            "**Reminder: off.** Pick a time, and I will DM you if you have not played by then."
        )
    if status.reminder.stopped:
        return _why_stopped(status.reminder.stopped)
    assert status.next_at
    return _(
        "**Reminder: {time}** your time, by DM, on days when you have not played.",
        time=timestamp(int(status.next_at.timestamp()), "t"),
    )


def settings(status: ReminderStatus, *, just_turned_on: bool = False) -> Message:
    on = status.reminder if status.reminder and not status.reminder.stopped else None
    lines = [_state(status)]
    if just_turned_on and on and not on.channel:
        lines.append(_("-# Discord has not taken the first DM yet. I will keep trying."))
    lines.append(_("-# The menu's hours are in `{zone}`.", zone=zone_label(status.zone_here)))
    is_in_menu = on and not on.minute and status.zone == status.zone_here
    hours = {str(hour): time_of_day(time(hour)) for hour in HOURS}
    menu = Menu(
        custom_id=CHOOSE_HOUR(),
        options=hours,
        chosen=str(on.hour) if on and is_in_menu else "",
        prompt=_("Pick an hour"),
    )
    colour = ButtonStyle.secondary if on else ButtonStyle.primary
    this_time = [Button(_("This time each day"), THIS_TIME(), style=colour)]
    return Message("\n".join(lines), rows=[this_time, [menu], *([[_stop_button()]] if on else [])])


def stopped() -> Message:
    return Message(_("Reminders are off. `/escalator-settings` turns them on again."))


def stop_notice(reason: StopReason) -> Message:
    return Message(_why_stopped(reason), rows=[[reminder_button()]])


def confirmation(status: ReminderStatus) -> Message:
    return Message(
        "\n".join([_state(status), _("They will arrive here.")]), rows=[[_stop_button()]]
    )


def reminder_message(status: ReminderStatus, day: days.Day) -> Message:
    assert status.reminder
    lines = [_("**{daily}** is waiting for you.", daily=daily_title(day))]
    if status.reminder.ignored >= MOST_IGNORED:
        lines.append(_("-# This is the last reminder, unless you play."))
    play = Button(
        _("Play today's daily"),
        PLAY(status.reminder.server or 0),
        style=ButtonStyle.primary,
    )
    return Message("\n".join(lines), rows=[[play], [_stop_button()]])


async def _send_dm(delivery: Delivery, status: ReminderStatus, message: Message) -> None:
    """Send it to the stored DM channel, unless that has gone or is another application's."""
    delivery.expire_after(timedelta(days=1))
    player = delivery.item.subject
    if status.reminder and status.reminder.channel:
        try:
            await delivery.post(status.reminder.channel, message)
            return
        except discord.HTTPException as error:
            if error.status != 404 and error.code != MISSING_ACCESS:
                raise
    channel = await delivery.open_dm(player)
    await delivery.post(channel, message)
    await set_channel(delivery.db, player, channel)


async def send_confirmation(reminders: Reminders, delivery: Delivery) -> None:
    """Send the first DM, which shows the player that reminders can reach them."""
    if status := await reminders.wanted(delivery.item.subject):
        set_language(language_for(status.language))
        await _send_dm(delivery, status, confirmation(status))


async def send_reminder(reminders: Reminders, delivery: Delivery) -> None:
    day = delivery.item.part
    if status := await reminders.wanted(delivery.item.subject, day):
        set_language(language_for(status.language))
        await _send_dm(delivery, status, reminder_message(status, day))
    elif delivery.item.failures:
        raise OutOfDate


async def send_stop_notice(reminders: Reminders, delivery: Delivery) -> None:
    """In place of a reminder, say why there will be no more."""
    player = delivery.item.subject
    if reason := await reminders.untold_stop(player):
        status = await reminders.status(player)
        set_language(language_for(status.language))
        await _send_dm(delivery, status, stop_notice(reason))
        await mark_told(delivery.db, player)


def install(services: Services) -> None:
    bot = services.bot
    reminders = services.build(Reminders)

    async def offer(player: Player, board: Board) -> Extras | None:
        if await reminders.should_offer(player.id, board.game):
            return Extras(buttons={ButtonSlot.OFFER: reminder_button()})
        return None

    services.get(BoardExtras).at_end([RANKED], offer)
    bot.dispatcher.add_job(REMINDING, reminders.send_if_due)
    for topic, send in ((CONFIRMATIONS, send_confirmation), (REMINDERS, send_reminder)):
        bot.outbox_sender.register(topic, partial(send, reminders), reminders.on_failure)
    bot.outbox_sender.register(STOP_NOTICES, partial(send_stop_notice, reminders))


FEATURE = Feature(install=install, tables=(STORED_REMINDERS,))
