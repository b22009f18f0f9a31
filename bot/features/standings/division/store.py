"""Each server's weeks of divisions, those divisions, and who is entered in each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.features.standings.division import model
from bot.features.standings.model import Unit
from bot.features.standings.store import named_total
from bot.game.days import Day
from bot.game.store.servers import is_hidden, is_in_use, is_shown
from bot.platform.admission import let_moves_through
from bot.platform.database.sql import Row, Sql, Transaction, placeholders
from bot.platform.database.tables import RecordTable, StoredTable

WEEKS = RecordTable(
    name="division_weeks", key=("server", "week"), record=model.DivisionWeek, player_columns=()
)
DIVISIONS = StoredTable(
    name="divisions",
    key=("server", "week", "tier", "number"),
    other_columns=("players", "typical_total"),
    player_columns=(),
)
ENTRIES = StoredTable(
    name="division_entries",
    key=("player", "server", "week"),
    other_columns=(
        *("tier", "number", "last_total", "told_on"),
        *("final_rank", "final_total", "next_tier", "highest_tier"),
    ),
    player_columns=("player",),
    exported_as_text=("server",),
)
TABLES = (WEEKS, DIVISIONS, ENTRIES)

# The entries `e` of server $1 in week $2 that its tables show, each with its member and total.
_SHOWN_ENTRIES = f"""division_entries e CROSS JOIN members m
    LEFT JOIN totals t ON t.player = e.player AND t.server = e.server
        AND t.span = '{Unit.WEEK}' AND t.first_day = e.week
    WHERE e.server = $1 AND e.week = $2 AND m.server = e.server AND m.player = e.player
    AND {is_shown("m")}"""
# The table and the moves both go by this. Of equal totals the first to be reached is higher, and
# of those who have not played, the one who did better in the week before.
_TABLE_ORDER = "COALESCE(t.score, -1) DESC, COALESCE(t.finished, 0), e.last_total DESC, e.player"
# A condition on a week `w` and a member `m`: they have begun a daily in it, and have no division.
_IS_TO_ENTER = f"""w.tiers > 0 AND {is_shown("m")}
    AND EXISTS (
        SELECT 1 FROM tries t WHERE t.player = m.player AND t.day BETWEEN w.week AND w.week + 6
        AND {is_in_use("m", "t.began_at")}
    ) AND NOT EXISTS (
        SELECT 1 FROM division_entries e
        WHERE e.player = m.player AND e.server = w.server AND e.week = w.week
    )"""
_ROWS_AT_ONCE = 500


def _division(row: Row) -> model.Division:
    return model.Division(tier=row["tier"], number=row["number"])


def _entry(row: Row) -> model.Entry:
    return model.Entry(
        player=row["player"],
        week=row["week"],
        division=_division(row),
        final_rank=row["final_rank"],
        next_tier=row["next_tier"],
        told_on=row["told_on"],
    )


async def latest_week(db: Sql, server: int) -> model.DivisionWeek | None:
    """The last week to have been decided, which runs until it is settled."""
    weeks = await WEEKS.select(db, "server = $1", server)
    return weeks[-1] if weeks else None


async def move_week(tx: Sql, week: model.DivisionWeek, monday: Day) -> None:
    """Give a week's divisions, as they are, to a later week."""
    for table in TABLES:
        sql = f"UPDATE {table.name} SET week = $3 WHERE server = $1 AND week = $2"
        await tx.write(sql, week.server, week.week, monday)


async def had_divisions(db: Sql, server: int, week: Day) -> bool:
    row = await WEEKS.find(db, server=server, week=week)
    return row is not None and row["tiers"] > 0


async def has_ended(db: Sql, server: int, week: Day) -> bool:
    """Whether that week had divisions, and its winners are known and still kept."""
    latest = await latest_week(db, server)
    return latest is not None and latest.week > week and await had_divisions(db, server, week)


async def all_tables(db: Sql, server: int, week: Day) -> dict[model.Division, list[int]]:
    """The players of each division, in the order of its table."""
    sql = f"SELECT e.tier, e.number, e.player FROM {_SHOWN_ENTRIES} ORDER BY {_TABLE_ORDER}"
    tables = defaultdict(list)
    for count, row in enumerate(await db.read_heavy(sql, server, week), 1):
        tables[_division(row)].append(row["player"])
        if count % _ROWS_AT_ONCE == 0:
            await let_moves_through()
    return tables


async def earlier_tiers(db: Sql, server: int, week: Day) -> dict[int, int]:
    """The tier last earned by each player who has had a division, but none in this week."""
    rows = await db.read_heavy(
        """SELECT player, COALESCE(next_tier, tier) AS tier FROM division_entries e
        WHERE server = $1 AND week < $2 AND NOT EXISTS (
            SELECT 1 FROM division_entries later
            WHERE later.player = e.player AND later.server = $1 AND later.week > e.week
        )""",
        server,
        week,
    )
    return {row["player"]: row["tier"] for row in rows}


async def highest_tier(db: Sql, player: int, server: int | None) -> int | None:
    """The highest that a player has reached on one server, or with None on any."""
    sql = f"{ENTRIES.select_sql} WHERE player = $1 AND server = COALESCE($2, server)"
    rows = await db.read(sql, player, server)
    return max((max(row["highest_tier"], row["next_tier"] or 0) for row in rows), default=None)


async def clear_week(db: Sql, server: int, week: Day) -> None:
    """Remove whatever a regrouping that was cut short has written of this week."""
    await ENTRIES.delete(db, server=server, week=week)
    await DIVISIONS.delete(db, server=server, week=week)


async def save_results(
    tx: Transaction, server: int, week: Day, results: Sequence[model.FinalResult]
) -> None:
    """Store how these players ended the week, and forget their earlier weeks."""
    theirs = "player = $1 AND server = $2"
    await tx.write_many(
        f"""UPDATE division_entries SET final_rank = $4, final_total = $5, next_tier = $6,
        highest_tier = (SELECT MAX(highest_tier) FROM division_entries WHERE {theirs})
        WHERE {theirs} AND week = $3""",
        [(each.player, server, week, each.rank, each.total, each.next_tier) for each in results],
    )
    await tx.write_many(
        f"DELETE FROM division_entries WHERE {theirs} AND week < $3",
        [(each.player, server, week) for each in results],
    )


async def _add_entries(
    tx: Sql, week: model.DivisionWeek, division: model.Division, last_totals: Mapping[int, int]
) -> None:
    last_total = " ".join(
        f"WHEN {player:d} THEN {total:d}" for player, total in last_totals.items()
    )
    # Selecting from `members` leaves out anyone who has deleted their data meanwhile.
    await tx.write(
        f"""INSERT INTO division_entries (
            player, server, week, tier, highest_tier, number, last_total
        )
        SELECT player, server, {week.week}, {division.tier}, {division.tier}, {division.number},
            CASE player {last_total} END
        FROM members WHERE player IN ({placeholders(len(last_totals))})
        AND server = ${len(last_totals) + 1} ON CONFLICT DO NOTHING""",
        *last_totals,
        week.server,
    )


async def add_division(tx: Sql, week: model.DivisionWeek, new: model.NewDivision) -> None:
    await DIVISIONS.insert(
        tx,
        server=week.server,
        week=week.week,
        **vars(new.division),
        players=len(new.players),
        typical_total=new.typical_total,
    )
    await _add_entries(tx, week, new.division, new.players)


async def add_week(tx: Sql, week: model.DivisionWeek) -> None:
    """Mark a week as decided, and forget the divisions of all before the last."""
    await WEEKS.insert(tx, **vars(week))
    for table in (WEEKS, DIVISIONS):
        sql = f"DELETE FROM {table.name} WHERE server = $1 AND week < $2"
        await tx.write(sql, week.server, week.week - 7)


async def not_entered(db: Sql, server: int, week: Day) -> list[int]:
    """The server's players who have begun a daily in the week, and have no division."""
    sql = f"""SELECT m.player FROM division_weeks w JOIN members m ON m.server = w.server
        WHERE w.server = $1 AND w.week = $2 AND {_IS_TO_ENTER}"""
    return [player for (player,) in await db.read_heavy(sql, server, week)]


async def weeks_to_enter(db: Sql, player: int) -> list[model.DivisionWeek]:
    """The running weeks, on any server, in which a player has begun a daily and has no division."""
    sql = f"""SELECT {WEEKS.columns_of("w")} FROM members m JOIN division_weeks w USING (server)
        WHERE m.player = $1 AND {_IS_TO_ENTER} AND NOT EXISTS (
            SELECT 1 FROM division_weeks WHERE server = w.server AND week > w.week
        ) ORDER BY w.server"""
    return [model.DivisionWeek(**row) for row in await db.read(sql, player)]


async def typical_totals(db: Sql, week: model.DivisionWeek) -> dict[int, int]:
    """The median total, in the week before, of each tier that began this one with players."""
    sql = """SELECT tier, typical_total FROM divisions
        WHERE server = $1 AND week = $2 AND number = 1 AND typical_total > 0"""
    return {row["tier"]: row["typical_total"] for row in await db.read(sql, week.server, week.week)}


async def enter(tx: Sql, week: model.DivisionWeek, tier: int, player: int) -> None:
    """Put a player in the smallest division of a tier, or open its first."""
    sql = """SELECT number FROM divisions WHERE server = $1 AND week = $2 AND tier = $3
        ORDER BY players, number LIMIT 1"""
    smallest = await tx.read(sql, week.server, week.week, tier)
    division = model.Division(tier=tier, number=smallest[0]["number"] if smallest else 1)
    row = {"server": week.server, "week": week.week, "players": 1, "typical_total": 0}
    await tx.write(
        f"""{DIVISIONS.insert_sql} ON CONFLICT (server, week, tier, number)
        DO UPDATE SET players = divisions.players + 1""",
        *DIVISIONS.values(row | vars(division)),
    )
    await _add_entries(tx, week, division, {player: 0})


async def latest_entry(db: Sql, server: int, player: int, before: Day) -> model.Entry | None:
    sql = f"""{ENTRIES.select_sql} WHERE player = $1 AND server = $2 AND week < $3
        ORDER BY week DESC LIMIT 1"""
    rows = await db.read(sql, player, server, before)
    return _entry(rows[0]) if rows else None


async def shown_entry(db: Sql, server: int, week: Day, player: int) -> model.Entry | None:
    """A player's entry for a week, unless they are hidden or have left."""
    sql = f"SELECT {ENTRIES.columns_of('e')} FROM {_SHOWN_ENTRIES} AND e.player = $3"
    rows = await db.read(sql, server, week, player)
    return _entry(rows[0]) if rows else None


async def mark_told(db: Sql, server: int, entry: model.Entry, day: Day) -> None:
    await ENTRIES.update(
        db, {"player": entry.player, "server": server, "week": entry.week}, told_on=day
    )


async def table(
    db: Sql, week: model.DivisionWeek, division: model.Division
) -> list[model.DivisionRow]:
    """A division's table, in order."""
    rows = await db.read(
        f"""SELECT e.player, m.name, t.score, t.perfect, t.finished FROM {_SHOWN_ENTRIES}
        AND e.tier = $3 AND e.number = $4 ORDER BY {_TABLE_ORDER}""",
        week.server,
        week.week,
        division.tier,
        division.number,
    )
    return [
        model.DivisionRow(
            player=row["player"],
            name=row["name"],
            total=None if row["score"] is None else named_total(row).total,
        )
        for row in rows
    ]


async def count_divisions(db: Sql, server: int, week: Day) -> int:
    sql = "SELECT COUNT(*) FROM divisions WHERE server = $1 AND week = $2"
    ((count,),) = await db.read(sql, server, week)
    return int(count)


async def winners(db: Sql, server: int, week: Day, skip: int, size: int) -> list[model.Winners]:
    """The winners of some of an ended week's divisions. One in which nobody scored has none."""
    rows = await db.read(
        f"""SELECT e.tier, e.number, e.final_total, m.name FROM (
            SELECT tier, number FROM divisions WHERE server = $1 AND week = $2
            ORDER BY tier DESC, number LIMIT $4 OFFSET $3
        ) AS d CROSS JOIN division_entries e CROSS JOIN members m
        WHERE e.server = $1 AND e.week = $2 AND e.tier = d.tier AND e.number = d.number
        AND m.server = $1 AND m.player = e.player
        AND e.final_total > 0 AND NOT {is_hidden("$1", "e.player")} AND e.final_rank = 1 + (
            SELECT COUNT(*) FROM hidden h CROSS JOIN division_entries above
            WHERE h.server = $1 AND above.player = h.player AND above.server = $1
            AND above.week = $2 AND above.tier = e.tier AND above.number = e.number
            AND above.final_rank < e.final_rank
        )
        ORDER BY e.tier DESC, e.number, e.player""",
        server,
        week,
        skip,
        size,
    )
    found = []
    for division, group in groupby(rows, _division):
        tied = list(group)
        names = [row["name"] for row in tied]
        found.append(model.Winners(division=division, names=names, total=tied[0]["final_total"]))
    return found
