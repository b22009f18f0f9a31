"""Spacing out requests to Discord, over all processes."""

import asyncio

from bot.platform.clock import Clock, unix_milliseconds
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

PACE = StoredTable(name="pace", key=("name",), other_columns=("next_at",), player_columns=())


class Pace:
    """Lets one kind of request leave at most once in `gap_ms`."""

    def __init__(self, db: Sql, clock: Clock, *, name: str, gap_ms: int) -> None:
        self._db = db
        self._clock = clock
        self._name = name  # as stored
        self._gap_ms = gap_ms
        self.waiting = 0  # the tasks of this process that are inside `wait`

    async def reserve(self) -> float:
        """Take the next free moment, and return the seconds until it."""
        now = unix_milliseconds(self._clock)
        ((taken_until,),) = await self._db.write(
            """INSERT INTO pace (name, next_at) VALUES ($3, $1)
            ON CONFLICT (name) DO UPDATE SET next_at = CASE
                WHEN pace.next_at + $2 > $1 THEN pace.next_at + $2 ELSE $1
            END RETURNING next_at""",
            now + self._gap_ms,
            self._gap_ms,
            self._name,
        )
        return (int(taken_until) - self._gap_ms - now) / 1000

    async def wait(self) -> None:
        """Return when a request may leave."""
        self.waiting += 1
        try:
            await asyncio.sleep(await self.reserve())
        finally:
            self.waiting -= 1

    async def pause(self, seconds: int) -> None:
        """Give out no moment in the next `seconds`."""
        until = unix_milliseconds(self._clock) + 1000 * seconds
        await PACE.upsert(self._db, name=self._name, next_at=until)
