from bot.features.departure.store import still_here
from bot.features.reminder.model import Reminder, Stopped
from bot.game.days import Day
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

TABLE = StoredTable("reminders", Reminder._fields[:1], Reminder._fields[1:], snowflakes=("server",))
_COLUMNS = ", ".join(f"r.{column}" for column in TABLE.columns)
_ON = f"""reminders r LEFT JOIN servers s ON s.server = r.server
    WHERE stopped IS NULL AND {still_here("r.server")}"""


def _reminder(row: Row) -> Reminder:
    raw = Reminder(*row)
    return raw._replace(stopped=raw.stopped and Stopped(raw.stopped))


async def load(db: Sql, player: int) -> Reminder | None:
    rows = await db.read(f"SELECT {_COLUMNS} FROM reminders r WHERE player = $1", player)
    return _reminder(rows[0]) if rows else None


async def save(db: Sql, reminder: Reminder) -> None:
    await db.write(TABLE.upsert, *reminder)


async def stop(db: Sql, player: int, why: Stopped) -> None:
    await db.write("UPDATE reminders SET stopped = $2 WHERE player = $1", player, why)


async def remove(db: Sql, player: int) -> None:
    await db.write("DELETE FROM reminders WHERE player = $1", player)


async def zones(db: Sql) -> list[str]:
    return [
        zone for (zone,) in await db.report(f"SELECT DISTINCT COALESCE(zone, 'UTC') FROM {_ON}")
    ]


async def due(db: Sql, zone: str, day: Day, hour: int) -> list[Reminder]:
    # A change of zone can set the date back by two days. Any more was a clock that ran ahead.
    sql = f"""SELECT {_COLUMNS} FROM {_ON} AND COALESCE(zone, 'UTC') = $1 AND hour <= $3
        AND (last_day < $2 OR last_day > $2 + 2)"""
    return [_reminder(row) for row in await db.report(sql, zone, day, hour)]
