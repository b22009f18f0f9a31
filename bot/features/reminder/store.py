"""Each player's reminder."""

from datetime import time

from bot.features.reminder.model import Reminder, StopReason
from bot.game.days import Day
from bot.platform.database.sql import Sql
from bot.platform.database.tables import RecordTable, as_record

TABLE = RecordTable(
    name="reminders",
    key=("player",),
    record=Reminder,
    player_columns=("player",),
    unexported=("untold",),
    exported_as_text=("server", "channel"),
)


async def load(db: Sql, player: int) -> Reminder | None:
    return await TABLE.load(db, player=player)


async def save(db: Sql, reminder: Reminder) -> None:
    await TABLE.upsert(db, **vars(reminder))


async def stop(db: Sql, player: int, why: StopReason) -> None:
    untold = why is not StopReason.IGNORED  # the last reminder gave warning of that
    await TABLE.update(db, {"player": player}, stopped=why, untold=untold)


async def mark_told(db: Sql, player: int) -> bool:
    """False if the player had been told already."""
    return await TABLE.update(db, {"player": player, "untold": True}, untold=False)


async def set_channel(db: Sql, player: int, channel: int) -> None:
    await TABLE.update(db, {"player": player}, channel=channel)


async def remove(db: Sql, player: int) -> bool:
    """False if the player had no reminder."""
    return await TABLE.delete(db, player=player)


def _asked_on(server: int | None) -> str:
    return f"stopped IS NULL AND server {f'= {server:d}' if server else 'IS NULL'}"


async def due(db: Sql, server: int | None, day: Day, now: time) -> list[Reminder]:
    """A server's reminders whose time has come or passed, and that are not done for `day`."""
    sql = f"""{TABLE.select_sql} WHERE {_asked_on(server)}
        AND (hour, minute) <= ($2, $3) AND last_day < $1"""
    return [as_record(Reminder, row) for row in await db.read_heavy(sql, day, now.hour, now.minute)]


async def times(db: Sql, server: int | None) -> list[time]:
    """The times of day at which a server has reminders."""
    sql = f"SELECT DISTINCT hour, minute FROM reminders WHERE {_asked_on(server)}"
    return [time(row["hour"], row["minute"]) for row in await db.read_heavy(sql)]
