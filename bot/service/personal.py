"""A player's board style, and their right to see and delete what is stored."""

from typing import Any

from bot.service import calendar
from bot.service.calendar import Clock
from bot.service.daily import try_digest
from bot.service.values import Style
from bot.store import challenges, dailies, players
from bot.store.database import Database

_IDS = ("id", "game", "challenge", "server", "place")


class Personal:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def style(self, player: int) -> Style:
        return Style.stored(await players.style(self._db, player))

    async def set_style(self, player: int, style: Style) -> None:
        await players.set_style(self._db, player, style)

    async def export(self, player: int) -> dict[str, Any]:
        closed = calendar.last_closed(self._clock())

        def entry(table: str, row: Any) -> dict[str, Any]:
            fields = dict(zip(players.PERSONAL[table], row, strict=True))
            if (day := fields.get("day")) is not None:
                fields["date"] = calendar.date_of(day).isoformat()
                if "deal" in fields and day > closed:
                    fields["deal"] = None
            # As text, because JavaScript rounds integers this large.
            return fields | {key: str(fields[key]) for key in _IDS if fields.get(key)}

        stored = await players.everything(self._db, player)
        tables = {table: [entry(table, row) for row in rows] for table, rows in stored.items()}
        return {"player": str(player), **tables}

    async def delete(self, player: int) -> list[int]:
        """Returns the challenges whose posts still show the player, newest first."""
        async with self._db.transaction(player) as tx:
            open_from = calendar.last_closed(self._clock()) + 1
            for tried in await dailies.tries_since(tx, player, open_from):
                if daily := await dailies.load(tx, tried.day):
                    await dailies.mark_spent(tx, daily.day, try_digest(daily, player))
            entered = await challenges.entered_by(tx, player)
            await players.erase(tx, player)
        return entered
