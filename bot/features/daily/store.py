"""Each date's deal, the ranked tries at it, where they were shared, and excused dates."""

from collections.abc import Sequence

from bot.features.daily import model
from bot.game.days import Day
from bot.game.model import Game, Outcome
from bot.game.progress import score_of_line
from bot.game.store.player_digests import PlayerDigests
from bot.game.store.servers import is_in_use, shown_on_server
from bot.platform.database.sql import Sql, placeholders
from bot.platform.database.tables import RecordTable, StoredTable, as_record

DAILIES = RecordTable(name="dailies", key=("day",), record=model.Daily, player_columns=())
TRIES = StoredTable(
    name="tries",
    key=("day", "player"),
    other_columns=("game", "score", "perfect", "began_at", "finished"),
    player_columns=("player",),
    exported_as_text=("game", "finished"),
)
SPENT = PlayerDigests("spent_tries", "day")
SHARES = StoredTable(
    name="shares",
    key=("player", "day", "place"),
    other_columns=("with_rescues",),
    player_columns=("player",),
    exported_as_text=("place",),
)
# Dates that a change of zone excused before version 4. They stay excused, and none is added.
EXCUSED_DAYS = StoredTable(name="excused_days", key=("server", "day"), player_columns=())
TABLES = (DAILIES, TRIES, SPENT.table, SHARES, EXCUSED_DAYS)

_SELECT_TRIES = "SELECT day, game, score FROM tries"


async def add(db: Sql, daily: model.Daily) -> None:
    """Store a date's deal, unless it already has one."""
    await DAILIES.insert_if_new(db, **vars(daily))


async def load(db: Sql, day: Day) -> model.Daily | None:
    return await DAILIES.load(db, day=day)


async def days_dealt(db: Sql, last: Day) -> list[Day]:
    return [day for (day,) in await db.read_heavy("SELECT day FROM dailies WHERE day <= $1", last)]


async def first_day(db: Sql) -> Day | None:
    ((first,),) = await db.read("SELECT MIN(day) FROM dailies")
    return None if first is None else int(first)


async def with_best_scores(db: Sql, tries: Sequence[model.TryResult]) -> list[model.DailyResult]:
    """Each of these tries, which are in order of date, beside its date's best score."""
    if not tries:
        return []
    rows = await db.read("SELECT day, best FROM dailies WHERE day >= $1", tries[0].day)
    best = {row["day"]: row["best"] for row in rows}
    return [
        model.DailyResult(day=tried.day, score=tried.score, best=best.get(tried.day, tried.score))
        for tried in tries
    ]


async def add_try(tx: Sql, daily: model.Daily, game: Game) -> bool:
    """False if the player has had their try, even one that they have since deleted."""
    if await SPENT.contains(tx, daily.day, game.player, salt=daily.deal):
        return False
    unfinished = {"score": None, "perfect": None, "finished": None}
    return await TRIES.insert_if_new(
        tx, day=daily.day, player=game.player, game=game.id, began_at=game.dealt_at, **unfinished
    )


async def find_try(db: Sql, day: Day, player: int) -> model.Try | None:
    rows = await db.read(f"{_SELECT_TRIES} WHERE day = $1 AND player = $2", day, player)
    return model.Try(**rows[0]) if rows else None


async def is_spent(db: Sql, day: Day, player: int) -> bool:
    """Whether the player had their try at that date, and has since deleted their data."""
    daily = await load(db, day)
    return daily is not None and await SPENT.contains(db, day, player, salt=daily.deal)


async def tries_after(db: Sql, player: int, day: Day) -> list[model.Try]:
    """A player's tries at later dates than `day`, the latest first."""
    sql = f"{_SELECT_TRIES} WHERE player = $1 AND day > $2 ORDER BY day DESC"
    return [model.Try(**row) for row in await db.read(sql, player, day)]


async def who_cleared(db: Sql, day: Day, players: Sequence[int]) -> set[int]:
    """Those of the players who cleared that date's pyramid, in their try or its second chance."""
    if not players:
        return set()
    sql = f"""SELECT t.player FROM tries t JOIN games g ON g.id = t.game
        WHERE t.player IN ({placeholders(len(players))}) AND t.day = {day:d}
        AND (g.outcome = '{Outcome.WON}' OR g.cleared_with IS NOT NULL)"""
    return {player for (player,) in await db.read(sql, *players)}


async def dealt_at(db: Sql, player: int, day: Day) -> int:
    """When a try's game was dealt. It stands in for `began_at`, which older tries lack."""
    sql = """SELECT g.dealt_at FROM tries t JOIN games g ON g.id = t.game
        WHERE t.player = $1 AND t.day = $2"""
    rows = await db.read(sql, player, day)
    return rows[0]["dealt_at"] if rows else 0


async def results_of(db: Sql, player: int) -> list[model.TryResult]:
    """A player's finished tries, in order of date."""
    sql = """SELECT player, day, score, perfect, began_at, COALESCE(finished, 0) AS finished
        FROM tries WHERE player = $1 AND score IS NOT NULL ORDER BY day"""
    return [as_record(model.TryResult, row) for row in await db.read(sql, player)]


async def best_weeks(
    db: Sql, players: Sequence[int], weeks: range, *, best_of: int, fewest_days: int
) -> dict[int, int]:
    """Each player's highest weekly total in the days `weeks`, which begin on a Monday."""
    week = f"(day - {weeks.start}) / 7"
    rows = await db.read_heavy(
        f"""SELECT player, MAX(total) AS best FROM (
            SELECT player, SUM(score) AS total FROM (
                SELECT player, score, {week} AS week,
                    ROW_NUMBER() OVER (PARTITION BY player, {week} ORDER BY score DESC) AS nth
                FROM tries WHERE player IN ({placeholders(len(players))})
                AND day >= {weeks.start} AND day < {weeks.stop} AND score IS NOT NULL
            ) AS results WHERE nth <= {best_of} GROUP BY player, week
            HAVING COUNT(*) >= {fewest_days}
        ) AS weekly GROUP BY player""",
        *players,
    )
    return {row["player"]: int(row["best"]) for row in rows}


def _unfinished_on(columns: str) -> str:
    return f"""SELECT {columns} FROM tries t JOIN members m ON m.player = t.player
        WHERE t.score IS NULL AND m.server = $1 AND m.has_left = 0"""


async def first_unfinished(db: Sql, server: int, first: Day) -> Day | None:
    """The earliest date, from `first` on, at which a server's player has an unfinished try."""
    sql = f"{_unfinished_on('MIN(t.day)')} AND t.day >= $2"
    ((day,),) = await db.read_heavy(sql, server, first)
    return None if day is None else int(day)


async def still_playing(db: Sql, server: int, day: Day) -> list[int]:
    """The players on a server whose try at that date is unfinished."""
    rows = await db.read_heavy(f"{_unfinished_on('t.player')} AND t.day = $2", server, day)
    return [player for (player,) in rows]


async def unfinished_results(db: Sql, player: int) -> list[model.TryResult]:
    """The result so far of each of a player's unfinished tries."""
    rows = await db.read(
        """SELECT t.day, t.began_at, g.moves, COALESCE(g.touched, g.id) AS touched
        FROM tries t JOIN games g ON g.id = t.game WHERE t.player = $1 AND t.score IS NULL""",
        player,
    )
    return [
        model.TryResult(
            player=player,
            day=row["day"],
            score=score_of_line(row["moves"]),
            perfect=False,
            began_at=row["began_at"],
            finished=row["touched"],
        )
        for row in rows
    ]


async def days_played(db: Sql, player: int) -> set[Day]:
    rows = await db.read_heavy("SELECT day FROM tries WHERE player = $1", player)
    return {day for (day,) in rows}


async def server_played(db: Sql, server: int, day: Day) -> bool:
    """Whether anyone who is shown on the server began that date's daily."""
    sql = f"""SELECT 1 FROM {shown_on_server("tries")} AND s.day = $2
        AND {is_in_use("m", "s.began_at")} LIMIT 1"""
    return bool(await db.read_heavy(sql, server, day))


async def began_since(db: Sql, server: int, day: Day, moment: int) -> list[int]:
    """A server's players who have begun a try at that date or the next since a moment."""
    sql = """SELECT m.player FROM members m CROSS JOIN tries t WHERE m.server = $1
        AND t.player = m.player AND t.day BETWEEN $2 AND $2 + 1 AND t.began_at >= $3"""
    return [player for (player,) in await db.read(sql, server, day, moment)]


async def finish_try(db: Sql, result: model.TryResult) -> None:
    await TRIES.update(
        db,
        {"day": result.day, "player": result.player},
        score=result.score,
        perfect=result.perfect,
        finished=result.finished,
    )


async def unfinished_games(db: Sql, last_day: Day) -> list[int]:
    sql = "SELECT game FROM tries WHERE score IS NULL AND day <= $1"
    return [game for (game,) in await db.read_heavy(sql, last_day)]


async def clear_spent(db: Sql, last_day: Day) -> None:
    await db.write("DELETE FROM spent_tries WHERE day <= $1", last_day)


async def claim_share(db: Sql, player: int, day: Day, place: int, *, with_rescues: bool) -> bool:
    """False if the player has already shared as much of that date's result in that place."""
    sql = f"""{SHARES.insert_sql} ON CONFLICT (player, day, place) DO UPDATE SET with_rescues = 1
        WHERE shares.with_rescues < excluded.with_rescues RETURNING day"""
    row = {"player": player, "day": day, "place": place, "with_rescues": with_rescues}
    return bool(await db.write(sql, *SHARES.values(row)))


async def release_share(db: Sql, player: int, day: Day, place: int) -> None:
    await SHARES.delete(db, player=player, day=day, place=place)


async def excused_on(db: Sql, server: int) -> set[Day]:
    rows = await db.read("SELECT day FROM excused_days WHERE server = $1", server)
    return {day for (day,) in rows}


async def excused_for(db: Sql, player: int) -> set[Day]:
    """The dates that are excused on any of a player's servers."""
    sql = "SELECT day FROM members JOIN excused_days USING (server) WHERE player = $1"
    return {day for (day,) in await db.read_heavy(sql, player)}


async def zones_of(db: Sql, player: int) -> set[str]:
    """The time zones of a player's servers."""
    sql = """SELECT COALESCE(s.zone, 'UTC') FROM members m
        LEFT JOIN servers s ON s.server = m.server WHERE m.player = $1"""
    return {zone for (zone,) in await db.read_heavy(sql, player)}
