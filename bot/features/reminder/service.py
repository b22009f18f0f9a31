from zoneinfo import ZoneInfo

from bot.features.daily import store as dailies
from bot.features.reminder import store
from bot.features.reminder.model import (
    CONFIRMATIONS,
    MOST_IGNORED,
    REMINDERS,
    Reminder,
    Status,
    Stopped,
)
from bot.game import days
from bot.game.days import Day
from bot.game.model import Player
from bot.game.service.members import Members
from bot.game.store import players, servers
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.outbox import Setback


class Reminders:
    def __init__(self, db: Database, clock: Clock, members: Members) -> None:
        self._db, self._clock, self._members = db, clock, members

    async def _zone(self, server: int | None) -> str:
        return (await servers.load(self._db, server)).zone

    async def status(self, player: Player) -> Status:
        reminder, here = await store.load(self._db, player.id), await self._zone(player.server)
        if reminder is None:
            return Status(None, here, here, None)
        language = await players.language(self._db, player.id) or reminder.locale
        return Status(reminder, await self._zone(reminder.server), here, language)

    async def ask(self, player: Player, hour: int, locale: str | None = None) -> None:
        await self._members.join(player)
        now = self._clock().astimezone(ZoneInfo(await self._zone(player.server)))
        # If that hour has come, the first is tomorrow's.
        last_day = days.day_of(now.date()) - (now.hour < hour)
        async with self._db.transaction(player.id) as tx:
            old = await store.load(tx, player.id)
            await store.save(tx, Reminder(player.id, player.server, hour, last_day, locale=locale))
            if old is None or old.stopped:
                await outbox.owe(tx, CONFIRMATIONS, player.id, int(now.timestamp()))

    async def turn_off(self, player: int) -> None:
        await store.remove(self._db, player)

    async def owe_due(self) -> None:
        now = self._clock()
        for zone in await store.zones(self._db):
            today, hour = days.today(now, zone), now.astimezone(ZoneInfo(zone)).hour
            for reminder in await store.due(self._db, zone, today, hour):
                await self._consider(reminder, today)

    async def _consider(self, reminder: Reminder, today: Day) -> None:
        async with self._db.transaction(player := reminder.player) as tx:
            if await store.load(tx, player) != reminder:  # another process has it
                return
            played = {t.day for t in await dailies.open_tries(tx, player, reminder.last_day - 1)}
            ignored = 0 if played else reminder.ignored
            if today in played:
                await store.save(tx, reminder._replace(last_day=today, ignored=0))
            elif ignored >= MOST_IGNORED:
                await store.stop(tx, player, Stopped.IGNORED)
            else:
                await store.save(tx, reminder._replace(last_day=today, ignored=ignored + 1))
                await outbox.owe(tx, REMINDERS, player, today, reminder.server)

    async def wanted(self, player: int, day: Day | None = None) -> Status | None:
        """None if it was turned off, or that day was played or has passed, while the DM waited."""
        status = await self.status(Player(player, ""))
        if status.reminder is None or status.reminder.stopped:
            return None
        if day is None:
            return status
        passed = day != days.today(self._clock(), status.zone)
        return None if passed or await dailies.find_try(self._db, day, player) else status

    async def set_back(self, player: int, _part: int, setback: Setback) -> None:
        if setback not in (Setback.FAILING, Setback.UNKNOWN):
            await store.stop(self._db, player, Stopped.REFUSED)

    async def as_on(self, server: int, player: Player) -> Player:
        """The player as they are on that server, if they are listed there."""
        name = (await self._members.of(player._replace(server=server))).name if server else None
        return player if name is None else Player(player.id, name, server)
