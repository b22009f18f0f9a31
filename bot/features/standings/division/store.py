"""Each server's weeks of divisions, those divisions, and who is entered in each."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from bot.features.standings.division.model import (
    Division,
    DivisionRow,
    DivisionWeek,
    Entry,
    FinalResult,
    NewDivision,
    Winners,
)
from bot.features.standings.model import Unit
from bot.features.standings.store import named_total
from bot.game.days import Day
from bot.game.store.servers import is_hidden
from bot.platform.admission import let_moves_through
from bot.platform.database.sql import Row, Sql, Transaction, placeholders
from bot.platform.database.tables import StoredTable

WEEKS = StoredTable(
    name="division_weeks", key=("server", "week"), other_columns=("tiers",), player_columns=()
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
    other_columns=("tier", "number", "final_rank", "final_total", "told_on"),
    player_columns=("player",),
    exported_as_text=("server",),
)
TABLES = (WEEKS, DIVISIONS, ENTRIES)

_IS_SHOWN = f"NOT {is_hidden('e.server', 'e.player')}"
# A condition on a week `w` and a member `m`: they have begun a daily in it, and have no division.
_IS_TO_ENTER = f"""w.tiers > 0 AND NOT {is_hidden("m.server", "m.player")}
    AND EXISTS (
        SELECT 1 FROM tries t WHERE t.player = m.player AND t.day BETWEEN w.week AND w.week + 6
    ) AND NOT EXISTS (
        SELECT 1 FROM division_entries e
        WHERE e.player = m.player AND e.server = w.server AND e.week = w.week
    )"""
_ROWS_AT_ONCE = 500


def _division(row: Row) -> Division:
    return Division(tier=row["tier"], number=row["number"])


def _entry(row: Row) -> Entry:
    return Entry(
        player=row["player"],
        week=row["week"],
        division=_division(row),
        final_rank=row["final_rank"],
        told_on=row["told_on"],
    )


async def latest_week(db: Sql, server: int, monday: Day) -> DivisionWeek | None:
    """The week after `monday`'s if that has been decided, or else `monday`'s if that has."""
    sql = f"{WEEKS.select_sql} WHERE server = $1 AND week BETWEEN $2 AND $2 + 7 ORDER BY week DESC"
    rows = await db.read(sql, server, monday)
    return DivisionWeek(**rows[0]) if rows else None


async def had_divisions(db: Sql, server: int, week: Day) -> bool:
    row = await WEEKS.find(db, server=server, week=week)
    return row is not None and row["tiers"] > 0


async def has_ended(db: Sql, server: int, week: Day) -> bool:
    """Whether that week had divisions, and is the last to have ended."""
    sql = """SELECT 1 FROM division_weeks ended JOIN division_weeks following USING (server)
        WHERE server = $1 AND ended.week = $2 AND ended.tiers > 0 AND following.week = $2 + 7"""
    return bool(await db.read(sql, server, week))


async def all_entered(db: Sql, server: int, week: Day) -> dict[Division, list[int]]:
    """The players of each division, leaving out those who are hidden."""
    sql = f"""SELECT tier, number, player FROM division_entries e
        WHERE server = $1 AND week = $2 AND {_IS_SHOWN}"""
    entered = defaultdict(list)
    for count, row in enumerate(await db.read_heavy(sql, server, week), 1):
        entered[_division(row)].append(row["player"])
        if count % _ROWS_AT_ONCE == 0:
            await let_moves_through()
    return entered


async def clear_week(db: Sql, week: DivisionWeek) -> None:
    """Remove whatever a regrouping that was cut short has written of this week."""
    await ENTRIES.delete(db, server=week.server, week=week.week)
    await DIVISIONS.delete(db, server=week.server, week=week.week)


async def save_results(
    tx: Transaction, server: int, week: Day, results: Sequence[FinalResult]
) -> None:
    """Store how these players ended the week, and forget their earlier weeks."""
    theirs = "player = $1 AND server = $2"
    await tx.write_many(
        f"""UPDATE division_entries SET final_rank = $4, final_total = $5
        WHERE {theirs} AND week = $3""",
        [(each.player, server, week, each.rank, each.total) for each in results],
    )
    await tx.write_many(
        f"DELETE FROM division_entries WHERE {theirs} AND week < $3",
        [(each.player, server, week) for each in results],
    )


async def _add_entries(
    tx: Sql, week: DivisionWeek, division: Division, players: Sequence[int]
) -> None:
    # Selecting from `members` leaves out anyone who has deleted their data meanwhile.
    await tx.write(
        f"""INSERT INTO division_entries (player, server, week, tier, number)
        SELECT player, server, {week.week}, {division.tier}, {division.number} FROM members
        WHERE player IN ({placeholders(len(players))}) AND server = ${len(players) + 1}
        ON CONFLICT DO NOTHING""",
        *players,
        week.server,
    )


async def add_division(tx: Sql, week: DivisionWeek, new: NewDivision) -> None:
    await DIVISIONS.insert(
        tx,
        server=week.server,
        week=week.week,
        **vars(new.division),
        players=len(new.players),
        typical_total=new.typical_total,
    )
    await _add_entries(tx, week, new.division, new.players)


async def add_week(tx: Sql, week: DivisionWeek) -> None:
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


async def weeks_to_enter(db: Sql, player: int, today: Day) -> list[DivisionWeek]:
    """The running weeks, on any server, in which a player has begun a daily and has no division."""
    sql = f"""SELECT {WEEKS.columns_of("w")} FROM members m JOIN division_weeks w USING (server)
        WHERE m.player = $1 AND w.week >= $2 AND {_IS_TO_ENTER} AND NOT EXISTS (
            SELECT 1 FROM division_weeks WHERE server = w.server AND week = w.week + 7
        ) ORDER BY w.server"""
    return [DivisionWeek(**row) for row in await db.read(sql, player, today - 7)]


async def typical_totals(db: Sql, week: DivisionWeek) -> dict[int, int]:
    """Each tier's median total in the week before."""
    sql = "SELECT tier, typical_total FROM divisions WHERE server = $1 AND week = $2 AND number = 1"
    return {row["tier"]: row["typical_total"] for row in await db.read(sql, week.server, week.week)}


async def enter(tx: Sql, week: DivisionWeek, tier: int, player: int) -> None:
    """Put a player in the smallest division of a tier."""
    in_tier = "server = $1 AND week = $2 AND tier = $3"
    (row,) = await tx.write(
        f"""UPDATE divisions SET players = players + 1 WHERE {in_tier} AND number = (
            SELECT number FROM divisions WHERE {in_tier} ORDER BY players, number LIMIT 1
        ) RETURNING tier, number""",
        week.server,
        week.week,
        tier,
    )
    await _add_entries(tx, week, _division(row), [player])


async def latest_entry(db: Sql, server: int, player: int, before: Day) -> Entry | None:
    sql = f"""{ENTRIES.select_sql} WHERE player = $1 AND server = $2 AND week < $3
        ORDER BY week DESC LIMIT 1"""
    rows = await db.read(sql, player, server, before)
    return _entry(rows[0]) if rows else None


async def shown_entry(db: Sql, server: int, week: Day, player: int) -> Entry | None:
    """A player's entry for a week, unless they are hidden."""
    sql = f"{ENTRIES.select_sql} e WHERE player = $1 AND server = $2 AND week = $3 AND {_IS_SHOWN}"
    rows = await db.read(sql, player, server, week)
    return _entry(rows[0]) if rows else None


async def mark_told(db: Sql, server: int, entry: Entry, day: Day) -> None:
    await ENTRIES.update(
        db, {"player": entry.player, "server": server, "week": entry.week}, told_on=day
    )


async def table(db: Sql, week: DivisionWeek, division: Division) -> list[DivisionRow]:
    """The totals of a division's players who are not hidden, in no order."""
    rows = await db.read(
        f"""SELECT e.player, m.name, t.score, t.perfect, t.finished FROM division_entries e
        CROSS JOIN members m LEFT JOIN totals t ON t.player = e.player AND t.server = e.server
            AND t.span = '{Unit.WEEK}' AND t.first_day = e.week
        WHERE e.server = $1 AND e.week = $2 AND e.tier = $3 AND e.number = $4
        AND m.server = e.server AND m.player = e.player AND {_IS_SHOWN}""",
        week.server,
        week.week,
        division.tier,
        division.number,
    )
    return [
        DivisionRow(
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


async def winners(db: Sql, server: int, week: Day, skip: int, size: int) -> list[Winners]:
    """The winners of some of an ended week's divisions. One in which nobody scored has none."""
    rows = await db.read(
        f"""SELECT e.tier, e.number, e.final_total, m.name FROM (
            SELECT tier, number FROM divisions WHERE server = $1 AND week = $2
            ORDER BY tier DESC, number LIMIT $4 OFFSET $3
        ) AS d CROSS JOIN division_entries e CROSS JOIN members m
        WHERE e.server = $1 AND e.week = $2 AND e.tier = d.tier AND e.number = d.number
        AND m.server = $1 AND m.player = e.player
        AND e.final_rank = 1 AND e.final_total > 0 AND {_IS_SHOWN}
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
        found.append(Winners(division=division, names=names, total=tied[0]["final_total"]))
    return found
