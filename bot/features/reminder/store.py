"""Each player's reminder."""

from dataclasses import replace

from bot.features.reminder.model import Reminder, StopReason
from bot.game.days import Day
from bot.platform.database.sql import Row, Sql
from bot.platform.database.tables import StoredTable

TABLE = StoredTable(
    name="reminders",
    key=("player",),
    other_columns=(
        "server",
        "hour",
        "last_day",
        "ignored",
        "stopped",
        "locale",
        "channel",
        "untold",
    ),
    player_columns=("player",),
    unexported=("untold",),
    exported_as_text=("server", "channel"),
)
JOINS = ("servers",)

_TURNED_ON = "FROM reminders r LEFT JOIN servers s ON s.server = r.server WHERE stopped IS NULL"


def _reminder(row: Row) -> Reminder:
    stopped = StopReason(row["stopped"]) if row["stopped"] else None
    return replace(Reminder(**row), stopped=stopped, untold=bool(row["untold"]))


async def load(db: Sql, player: int) -> Reminder | None:
    row = await TABLE.find(db, player=player)
    return _reminder(row) if row else None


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


async def zones(db: Sql) -> list[str]:
    """The time zones of the reminders that are on."""
    rows = await db.read_heavy(f"SELECT DISTINCT COALESCE(zone, 'UTC') {_TURNED_ON}")
    return [zone for (zone,) in rows]


async def due(db: Sql, zone: str, day: Day, hour: int) -> list[Reminder]:
    """The reminders in a zone whose hour has come or passed, and that are not done for `day`."""
    sql = f"""SELECT {TABLE.columns_of("r")} {_TURNED_ON} AND COALESCE(zone, 'UTC') = $1
        AND hour <= $3 AND last_day < $2"""
    return [_reminder(row) for row in await db.read_heavy(sql, zone, day, hour)]
