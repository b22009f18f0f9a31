"""Each date's deal, the ranked tries at it, and where they were shared."""

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.daily.model import Daily, Try
from bot.game.days import Day
from bot.game.store.servers import shown_on_server
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

DAILIES = StoredTable("dailies", ("day",), ("deal", "mode", "difficulty", "best"))
TRIES = StoredTable(
    "tries", ("day", "player"), ("game", "score", "perfect", "fatal_move"), snowflakes=("game",)
)
SPENT_TRIES = StoredTable("spent_tries", ("day", "digest"))
SHARES = StoredTable("shares", ("player", "day", "place"), snowflakes=("place",))
EXCUSED_DAYS = StoredTable("excused_days", ("server", "day"))
TABLES = (DAILIES, TRIES, SPENT_TRIES, SHARES, EXCUSED_DAYS)


async def add(db: Sql, daily: Daily) -> None:
    """The first deal stored for a date stands."""
    await db.write(f"{DAILIES.insert} ON CONFLICT DO NOTHING", *daily)


async def load(db: Sql, day: Day) -> Daily | None:
    sql = "SELECT deal, mode, difficulty, best FROM dailies WHERE day = $1"
    for deal, mode, difficulty, best in await db.read(sql, day):
        return Daily(day, deal, Mode(mode), Difficulty(difficulty), best)
    return None


async def days_dealt(db: Sql, last: Day) -> list[Day]:
    return [day for (day,) in await db.report("SELECT day FROM dailies WHERE day <= $1", last)]


async def add_try(db: Sql, daily: Daily, player: int, game: int) -> bool:
    """False if the player has had their try, even one that they have since deleted."""
    rows = await db.write(
        """INSERT INTO tries (day, player, game) SELECT $1, $2, $3
        WHERE NOT EXISTS (SELECT 1 FROM spent_tries WHERE day = $1 AND digest = $4)
        ON CONFLICT DO NOTHING RETURNING day""",
        *(daily.day, player, game, daily.digest(player)),
    )
    return bool(rows)


async def find_try(db: Sql, day: Day, player: int) -> Try | None:
    sql = "SELECT day, game, score, perfect FROM tries WHERE day = $1 AND player = $2"
    return next((Try(*row) for row in await db.read(sql, day, player)), None)


async def tries_since(db: Sql, player: int, first: Day) -> list[Try]:
    sql = "SELECT day, game, score, perfect FROM tries WHERE player = $1 AND day >= $2 ORDER BY day"
    return [Try(*row) for row in await db.report(sql, player, first)]


async def open_tries(db: Sql, player: int, last_closed: Day) -> list[Try]:
    """Those at dates that have not closed, the latest first."""
    sql = """SELECT day, game, score, perfect FROM tries
        WHERE player = $1 AND day > $2 ORDER BY day DESC"""
    return [Try(*row) for row in await db.read(sql, player, last_closed)]


async def days_played(db: Sql, player: int) -> set[Day]:
    return {day for (day,) in await db.report("SELECT day FROM tries WHERE player = $1", player)}


async def server_played(db: Sql, server: int, day: Day) -> bool:
    sql = f"SELECT 1 FROM {shown_on_server('tries')} AND s.day = $2 LIMIT 1"
    return bool(await db.report(sql, server, day))


async def finish_try(
    db: Sql, day: Day, player: int, score: int, perfect: bool, fatal_move: int | None
) -> None:
    await db.write(
        "UPDATE tries SET score = $3, perfect = $4, fatal_move = $5 WHERE day = $1 AND player = $2",
        *(day, player, score, perfect, fatal_move),
    )


async def reopen_try(db: Sql, day: Day, player: int) -> None:
    sql = """UPDATE tries SET score = NULL, perfect = NULL, fatal_move = NULL
        WHERE player = $2 AND day = $1"""
    await db.write(sql, day, player)


async def unfinished_games(db: Sql, last_day: Day) -> list[int]:
    sql = "SELECT game FROM tries WHERE score IS NULL AND day <= $1"
    return [game for (game,) in await db.report(sql, last_day)]


async def mark_spent(db: Sql, day: Day, digest: str) -> None:
    await db.write(f"{SPENT_TRIES.insert} ON CONFLICT DO NOTHING", day, digest)


async def clear_spent(db: Sql, last_day: Day) -> None:
    await db.write("DELETE FROM spent_tries WHERE day <= $1", last_day)


async def claim_share(db: Sql, player: int, day: Day, place: int) -> bool:
    sql = f"{SHARES.insert} ON CONFLICT DO NOTHING RETURNING day"
    return bool(await db.write(sql, player, day, place))


async def release_share(db: Sql, player: int, day: Day, place: int) -> None:
    sql = "DELETE FROM shares WHERE player = $1 AND day = $2 AND place = $3"
    await db.write(sql, player, day, place)


async def excuse(db: Sql, server: int, day: Day) -> None:
    await db.write(f"{EXCUSED_DAYS.insert} ON CONFLICT DO NOTHING", server, day)


async def excused_days(db: Sql, server: int) -> set[Day]:
    rows = await db.read("SELECT day FROM excused_days WHERE server = $1", server)
    return {day for (day,) in rows}


async def zones_and_excuses(db: Sql, player: int) -> tuple[set[str], set[Day]]:
    """The time zones of a player's servers, and the days excused on them."""
    rows = await db.report(
        """SELECT DISTINCT COALESCE(s.zone, 'UTC'), e.day FROM members m
        LEFT JOIN servers s ON s.server = m.server LEFT JOIN excused_days e ON e.server = m.server
        WHERE m.player = $1""",
        player,
    )
    return {zone for zone, _ in rows}, {day for _, day in rows if day is not None}
