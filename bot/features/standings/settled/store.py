"""Each server's settled days, the tries that missed them, and the leaders of its periods."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from bot.features.daily.model import TryResult
from bot.features.standings.model import ScoringWindow, TotalKey, Unit
from bot.features.standings.settled import model
from bot.game.days import Day
from bot.game.store.servers import is_hidden
from bot.platform.database.sql import Sql, Transaction
from bot.platform.database.tables import StoredTable, as_record

SETTLED_DAYS = StoredTable(
    name="settled_days",
    key=("server", "day"),
    other_columns=("has_table", "streak"),
    player_columns=(),
)
LATE_TRIES = StoredTable(
    name="late_tries",
    key=("player", "server", "day"),
    other_columns=("score", "finished"),
    player_columns=("player",),
    unexported=("finished",),
    exported_as_text=("server",),
)
LEADERS = StoredTable(
    name="contenders",
    key=("server", "span", "first_day", "player"),
    other_columns=("score", "finished", "earlier_best"),
    player_columns=("player",),
    unexported=("finished",),
    exported_as_text=("server",),
)
TABLES = (SETTLED_DAYS, LATE_TRIES, LEADERS)

_IS_SHOWN = f"NOT {is_hidden('c.server', 'c.player')}"
_IN_TABLE = "server = $1 AND span = $2 AND first_day = $3"


async def latest_day(db: Sql, server: int) -> Day | None:
    """Every period that ends by this day is settled."""
    ((latest,),) = await db.read("SELECT MAX(day) FROM settled_days WHERE server = $1", server)
    return None if latest is None else int(latest)


async def latest_days_for(db: Sql, player: int) -> dict[int, Day]:
    """The `latest_day` of each of a player's servers that has one."""
    sql = """SELECT server, (SELECT MAX(day) FROM settled_days s WHERE s.server = m.server) AS day
        FROM members m WHERE player = $1"""
    rows = await db.read(sql, player)
    return {row["server"]: row["day"] for row in rows if row["day"] is not None}


async def find_day(db: Sql, server: int, day: Day) -> model.SettledDay | None:
    row = await SETTLED_DAYS.find(db, server=server, day=day)
    return as_record(model.SettledDay, row) if row else None


async def streaks_after(db: Sql, server: int, day: Day) -> dict[Day, int]:
    sql = "SELECT day, streak FROM settled_days WHERE server = $1 AND day > $2"
    return {row["day"]: row["streak"] for row in await db.read(sql, server, day)}


async def is_forgotten(db: Sql, server: int, day: Day) -> bool:
    """Whether a day is settled, and earlier than any whose table is kept."""
    sql = """SELECT MAX(day) AS latest, MIN(CASE WHEN has_table = 1 THEN day END) AS first_kept
        FROM settled_days WHERE server = $1"""
    (row,) = await db.read(sql, server)
    if row["latest"] is None:
        return False
    return bool(day <= row["latest"] if row["first_kept"] is None else day < row["first_kept"])


async def add_day(db: Sql, server: int, settled: model.SettledDay) -> bool:
    """False if another process has settled it."""
    return await SETTLED_DAYS.insert_if_new(db, server=server, **vars(settled))


async def delete_days_before(db: Sql, server: int, day: Day) -> None:
    await db.write("DELETE FROM settled_days WHERE server = $1 AND day < $2", server, day)


async def add_late_try(
    db: Sql, server: int, player: int, day: Day, stood: TryResult | None
) -> bool:
    return await LATE_TRIES.insert_if_new(
        db,
        player=player,
        server=server,
        day=day,
        score=stood.score if stood else None,
        finished=stood.finished if stood else 0,
    )


async def late_tries(db: Sql, player: int) -> dict[int, dict[Day, TryResult | None]]:
    """For each server, what counts there in place of the player's tries at some dates."""
    found: dict[int, dict[Day, TryResult | None]] = defaultdict(dict)
    for row in await db.read(f"{LATE_TRIES.select_sql} WHERE player = $1", player):
        stood = None
        if row["score"] is not None:
            stood = TryResult(
                player=player,
                day=row["day"],
                score=row["score"],
                perfect=False,
                began_at=None,
                finished=row["finished"],
            )
        found[row["server"]][row["day"]] = stood
    return found


async def find_late_try(db: Sql, server: int, player: int, day: Day) -> model.LateTry | None:
    row = await LATE_TRIES.find(db, player=player, server=server, day=day)
    return model.LateTry(score=row["score"]) if row else None


async def leaders_in_totals(db: Sql, table: TotalKey) -> list[model.Contender]:
    """The first of a table who have scored, and as many hidden players who could be restored."""
    found: list[model.Contender] = []
    for hidden in (False, True):
        sql = f"""SELECT player, score, finished FROM totals WHERE {_IN_TABLE} AND hidden = $4
            AND score > 0 AND (hidden = 0 OR player > 0)
            ORDER BY score DESC, finished, player LIMIT {model.CONTENDERS}"""
        rows = await db.read(sql, table.server, table.span, table.first_day, hidden)
        found += (model.Contender(**row) for row in rows)
    return found


async def has_enough_for_a_title(db: Sql, table: TotalKey) -> bool:
    """Hidden players count, so that hiding one does the same before settling as after."""
    sql = f"SELECT 1 FROM totals WHERE {_IN_TABLE} LIMIT {model.FEWEST_FOR_A_TITLE}"
    return (
        len(await db.read(sql, table.server, table.span, table.first_day))
        == model.FEWEST_FOR_A_TITLE
    )


async def still_listed(
    db: Sql, table: TotalKey, found: Sequence[model.Contender]
) -> list[model.Contender]:
    """Those of the contenders who have not just left the table, as by deleting their data."""
    if not found:
        return []
    players = ", ".join(f"{each.player:d}" for each in found)
    sql = f"SELECT player FROM totals WHERE player IN ({players}) AND {_IN_TABLE}"
    listed = {player for (player,) in await db.read(sql, table.server, table.span, table.first_day)}
    return [each for each in found if each.player in listed]


async def contenders_in(db: Sql, table: TotalKey) -> list[model.Contender]:
    sql = f"SELECT player, score, finished, earlier_best FROM contenders WHERE {_IN_TABLE}"
    rows = await db.read(sql, table.server, table.span, table.first_day)
    return [model.Contender(**row) for row in rows]


async def first_title(db: Sql, earliest: TotalKey) -> Day | None:
    """The first day of the server's first title for a period of that length, from this one on."""
    sql = """SELECT MIN(first_day) FROM contenders
        WHERE server = $1 AND span = $2 AND first_day >= $3"""
    ((first,),) = await db.read(sql, earliest.server, earliest.span, earliest.first_day)
    return None if first is None else int(first)


async def set_contenders(
    tx: Transaction, table: TotalKey, leaders: Sequence[model.Contender]
) -> None:
    await LEADERS.delete(tx, **vars(table))
    rows = [LEADERS.values(vars(table) | vars(each)) for each in leaders]
    await tx.write_many(LEADERS.insert_sql, rows)


async def hand_over(db: Sql, player: int, nobody: int) -> None:
    """Give a player's places, where they are shown, to an id that is nobody's."""
    sql = f"""UPDATE contenders SET player = $2
        WHERE player = $1 AND NOT {is_hidden("contenders.server", "$1")}"""
    await db.write(sql, player, nobody)


async def _titles(db: Sql, which: str, *args: object) -> list[model.Title]:
    rows = await db.read_heavy(
        f"""SELECT ranked.*, m.name FROM (
            SELECT c.server, c.span, c.first_day, c.player, c.score, c.finished, RANK() OVER (
                PARTITION BY c.server, c.span, c.first_day ORDER BY c.score DESC
            ) AS place FROM contenders c WHERE {which} AND {_IS_SHOWN}
        ) AS ranked LEFT JOIN members m ON m.server = ranked.server AND m.player = ranked.player
        WHERE place = 1 ORDER BY ranked.server, span, first_day, finished, ranked.player""",
        *args,
    )
    found = []
    for _, group in groupby(rows, lambda row: (row["server"], row["span"], row["first_day"])):
        tied = list(group)
        found.append(
            model.Title(
                window=ScoringWindow.around(tied[0]["first_day"], Unit(tied[0]["span"])),
                score=tied[0]["score"],
                champions={row["player"]: row["name"] for row in tied if row["name"] is not None},
            )
        )
    return sorted(found, key=lambda title: (-title.window.last, title.window.first))


async def titles_on(db: Sql, server: int) -> list[model.Title]:
    """Every title on a server, the newest first."""
    return await _titles(db, "server = $1", server)


async def title_of(db: Sql, table: TotalKey) -> model.Title | None:
    """None if its period is not settled, or nobody who is shown scored in it."""
    found = await _titles(db, _IN_TABLE, table.server, table.span, table.first_day)
    return found[0] if found else None


async def titles_won_by(db: Sql, player: int, server: int | None) -> list[model.Title]:
    """A player's titles on one server, or with None on all."""
    contended = """(server, span, first_day) IN (
        SELECT server, span, first_day FROM contenders
        WHERE player = $1 AND server = COALESCE($2, server)
    )"""
    found = await _titles(db, contended, player, server)
    return [title for title in found if player in title.champions]


async def in_form(db: Sql, week: TotalKey) -> model.InForm | None:
    rows = await db.read(
        f"""SELECT m.name, c.score AS total, c.earlier_best
        FROM ({LEADERS.select_sql} WHERE {_IN_TABLE} AND earlier_best IS NOT NULL) AS c
        JOIN members m ON m.server = c.server AND m.player = c.player WHERE {_IS_SHOWN}""",
        week.server,
        week.span,
        week.first_day,
    )
    return model.InForm(**rows[0]) if rows else None
