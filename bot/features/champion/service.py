from collections.abc import Awaitable, Callable
from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.features.champion import store
from bot.features.champion.model import CROWNINGS, UNCROWNINGS, ChampionRole, Objection
from bot.features.standings.model import ScoringWindow, Tab, Unit
from bot.features.standings.service.champions import Champions
from bot.game import days
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.outbox import Setback


async def choose_role(tx: Sql, server: int, role: int | None, admin: int) -> None:
    """None turns it off."""
    await store.replace(tx, server, ChampionRole(server, role, admin) if role else None)
    if role is None:
        await outbox.owe(tx, CROWNINGS, server, server=server)


async def reconsider(tx: Sql, server: int) -> None:
    await store.move_on(tx, server, None, False)


async def take_back(tx: Sql, player: int) -> None:
    """Once their rows have gone, the bot could no longer tell that it gave them a role."""
    for server, role in await store.crowns_of(tx, player):
        await outbox.owe(tx, UNCROWNINGS, role, player, server)
    await store.forget_admin(tx, player)


class Crownings:
    def __init__(self, db: Database, clock: Clock, champions: Champions) -> None:
        self._db, self._clock, self._champions = db, clock, champions

    async def owe_due(self) -> None:
        """On Monday at the recap's hour, and again when Sunday has closed."""
        now = self._clock()
        for role, zone, hour in await store.everywhere(self._db):
            today = days.day_of((now.astimezone(ZoneInfo(zone)) - timedelta(hours=hour)).date())
            week = Tab.LAST_WEEK.window(today)
            final = week.last <= days.last_closed(now)
            if (role.week, role.final) != (week.first, final):
                async with self._db.transaction(role.server) as tx:
                    await store.move_on(tx, role.server, week.first, final)
                    await outbox.owe(tx, CROWNINGS, role.server, server=role.server)

    async def role(self, server: int) -> ChampionRole | None:
        return await store.load(self._db, server)

    async def winners(
        self, role: ChampionRole, week: int, is_there: Callable[[int], Awaitable[object]]
    ) -> list[int]:
        champions = await self._champions.of(
            role.server, ScoringWindow.around(week, Unit.WEEK), is_there
        )
        return [champion.player for champion in champions]

    async def crowned(self, server: int) -> set[tuple[int, int]]:
        return await store.crowned(self._db, server)

    async def record(self, server: int, player: int, role: int, *, wearing: bool) -> None:
        await (store.crown if wearing else store.uncrown)(self._db, server, player, role)

    async def object(self, server: int, objection: Objection | None) -> None:
        await store.set_objection(self._db, server, objection)

    async def set_back(self, server: int, _part: int, setback: Setback) -> None:
        if setback is not Setback.FAILING:
            await self.object(server, Objection.BOT_MAY_NOT)
