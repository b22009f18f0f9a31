from bot.features.panel import store
from bot.features.panel.model import UPDATES, Panel, Today
from bot.features.standings import store as standings
from bot.features.standings.model import Tab
from bot.game import days
from bot.game.store import servers
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.outbox import Setback

SECONDS_BETWEEN_EDITS = 300


async def place(tx: Sql, server: int, channel: int) -> None:
    """A panel that is already in that channel is kept."""
    old = await store.load(tx, server)
    panel = old if old and old.channel == channel else Panel(server, channel)
    await store.save(tx, panel._replace(asked=True, failed=False))
    await outbox.owe(tx, UPDATES, server, server=server)


async def mark_behind(tx: Sql, server: int) -> None:
    """It is then edited as soon as it may be, whether or not its figures have changed."""
    if panel := await store.load(tx, server):
        await store.save(tx, panel._replace(day=None))


class Panels:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    def _now(self) -> int:
        return int(self._clock().timestamp())

    async def today(self, server: int) -> Today:
        now, zone = self._clock(), (await servers.load(self._db, server)).zone
        day = days.today(now, zone)
        players = sum(await standings.counts(self._db, server, Tab.TODAY.window(day)))
        return Today(day, players, days.next_begins(now, zone))

    async def owe_due(self) -> None:
        for panel in await store.rested(self._db, self._now(), SECONDS_BETWEEN_EDITS):
            if (await self.today(panel.server))[:2] != (panel.day, panel.players):
                await outbox.owe(self._db, UPDATES, panel.server, server=panel.server)

    async def due(self, server: int) -> Panel | None:
        panel = await store.load(self._db, server)
        rested = panel and abs(self._now() - panel.edited_at) >= SECONDS_BETWEEN_EDITS
        return panel if panel and not panel.failed and (panel.asked or rested) else None

    async def shown(self, panel: Panel, message: int, today: Today) -> None:
        async with self._db.transaction(panel.server) as tx:
            latest = await store.load(tx, panel.server)
            if latest and latest.channel == panel.channel:  # or an admin has just moved it
                await store.save(tx, Panel(*panel[:2], message, *today[:2], self._now(), False))

    async def set_back(self, server: int, _part: int, setback: Setback) -> None:
        if setback is not Setback.FAILING and (panel := await store.load(self._db, server)):
            await store.save(self._db, panel._replace(failed=True))
