"""Each date's deal, the ranked tries at it, and where they were shared."""

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.features.daily.model import RANKED, Daily, Score, Try
from bot.game.days import Day
from bot.game.model import Game
from bot.game.store import games
from bot.game.store.servers import shown_on_server
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

DAILIES = StoredTable("dailies", ("day",), ("deal", "mode", "difficulty", "best"))
TRIES = StoredTable(
    "tries",
    ("day", "player"),
    ("game", "score", "perfect", "fatal_move", "began_at", "finished"),
    snowflakes=("game", "finished"),
)
SPENT_TRIES = StoredTable("spent_tries", ("day", "digest"))
SHARES = StoredTable("shares", ("player", "day", "place"), snowflakes=("place",))
EXCUSED_DAYS = StoredTable("excused_days", ("server", "day"), ("rationed",))
_SCORE = "s.player, s.day, s.score, s.perfect, s.fatal_move, s.began_at, COALESCE(s.finished, 0)"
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


async def first_day(db: Sql) -> Day | None:
    ((first,),) = await db.read("SELECT MIN(day) FROM dailies")
    return None if first is None else int(first)


async def bests(db: Sql, first: Day) -> dict[Day, int]:
    rows = await db.read("SELECT day, best FROM dailies WHERE day >= $1", first)
    return {row[0]: row[1] for row in rows}


async def add_try(db: Sql, daily: Daily, game: Game) -> bool:
    """False if the player has had their try, even one that they have since deleted."""
    rows = await db.write(
        """INSERT INTO tries (day, player, game, began_at) SELECT $1, $2, $3, $5
        WHERE NOT EXISTS (SELECT 1 FROM spent_tries WHERE day = $1 AND digest = $4)
        ON CONFLICT DO NOTHING RETURNING day""",
        *(daily.day, game.player, game.id, daily.digest(game.player), game.dealt_at),
    )
    return bool(rows)


async def find_try(db: Sql, day: Day, player: int) -> Try | None:
    sql = "SELECT day, game, score, perfect FROM tries WHERE day = $1 AND player = $2"
    return next((Try(*row) for row in await db.read(sql, day, player)), None)


async def scores_of(db: Sql, player: int) -> list[Score]:
    """Their finished tries, in order."""
    sql = f"SELECT {_SCORE} FROM tries s WHERE player = $1 AND score IS NOT NULL ORDER BY day"
    return [Score(*row) for row in await db.read(sql, player)]


async def scores_on(db: Sql, server: int, day: Day) -> list[tuple[str, Score]]:
    """The finished tries of those shown on a server, with their names there."""
    sql = f"""SELECT m.name, {_SCORE} FROM {shown_on_server("tries")}
        AND s.day = $2 AND s.score IS NOT NULL"""
    return [(row[0], Score(*row[1:])) for row in await db.report(sql, server, day)]


async def unfinished_on(
    db: Sql, server: int, first: Day, last: Day
) -> list[tuple[str, int | None, Game]]:
    """The name of each one's player there, when it began, and its game."""
    columns = ", ".join(f"g.{column}" for column in games.GAMES.columns)
    rows = await db.report(
        f"""SELECT m.name, t.began_at, {columns} FROM tries t
        JOIN members m ON m.player = t.player AND m.server = $1 JOIN games g ON g.id = t.game
        WHERE t.score IS NULL AND t.day BETWEEN $2 AND $3 AND NOT EXISTS (
            SELECT 1 FROM hidden h WHERE h.server = $1 AND h.player = t.player
        )""",
        *(server, first, last),
    )
    return [(row[0], row[1], games.from_row({RANKED.name: RANKED}, row[2:])) for row in rows]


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


async def finish_try(db: Sql, result: Score) -> None:
    await db.write(
        """UPDATE tries SET score = $3, perfect = $4, finished = $6, fatal_move = $5 WHERE day = $2
        AND player = $1""",
        *result[:5],
        result.finished,
    )


async def reopen_try(db: Sql, day: Day, player: int) -> None:
    sql = """UPDATE tries SET score = NULL, perfect = NULL, fatal_move = NULL, finished = NULL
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
    await db.write(f"{EXCUSED_DAYS.insert} ON CONFLICT DO NOTHING", server, day, True)


async def excused_days(db: Sql, server: int) -> dict[Day, bool]:
    """With whether each is rationed."""
    rows = await db.read("SELECT day, rationed FROM excused_days WHERE server = $1", server)
    return {day: bool(rationed) for day, rationed in rows}


async def zones_and_excuses(db: Sql, player: int) -> tuple[set[str], dict[Day, bool]]:
    """The time zones of a player's servers, and the days excused on them."""
    rows = await db.report(
        """SELECT DISTINCT COALESCE(s.zone, 'UTC'), e.day, e.rationed FROM members m
        LEFT JOIN servers s ON s.server = m.server LEFT JOIN excused_days e ON e.server = m.server
        WHERE m.player = $1 ORDER BY 3 DESC""",
        player,
    )
    return {row[0] for row in rows}, {day: bool(r) for _, day, r in rows if day is not None}
