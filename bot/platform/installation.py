"""What the installation knows of itself: when it was up, and what it told Discord."""

import secrets

from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

UPTIME = StoredTable("uptime", ("first_seen",), ("last_seen",))
FACTS = StoredTable("facts", ("name",), ("value",))
RESTORES = StoredTable("restores", ("taken_at", "restored_at"))
TABLES = (UPTIME, FACTS, RESTORES)

_TAKEN_AT = "backup taken at"
MARK_AS_BACKUP = (
    f"INSERT INTO facts (name, value) VALUES ('{_TAKEN_AT}', $1) ON CONFLICT DO NOTHING"
)

# Shorter than any date, so a gap this small can never have swallowed one.
_SAME_STRETCH = 6 * 3600


async def mark_up(db: Sql, now: int) -> None:
    extended = await db.write(
        """UPDATE uptime SET last_seen = CASE WHEN last_seen < $1 THEN $1 ELSE last_seen END
        WHERE first_seen <= $2 AND last_seen >= $3 RETURNING first_seen""",
        *(now, now + _SAME_STRETCH, now - _SAME_STRETCH),
    )
    if not extended:
        await db.write(f"{UPTIME.insert} ON CONFLICT DO NOTHING", now, now)


async def note_restore(db: Sql, now: int) -> None:
    """If this database is a backup that has not run before."""
    if taken_at := await fact(db, _TAKEN_AT):
        await db.write(f"{RESTORES.insert} ON CONFLICT DO NOTHING", int(taken_at), now)
        await db.write("DELETE FROM facts WHERE name = $1", _TAKEN_AT)


async def restores(db: Sql) -> list[tuple[int, int]]:
    return [(row[0], row[1]) for row in await db.read("SELECT taken_at, restored_at FROM restores")]


async def outages(db: Sql) -> list[tuple[int, int]]:
    rows = await db.read("SELECT first_seen, last_seen FROM uptime ORDER BY first_seen")
    gaps, up_until = [], rows[0][1] if rows else 0
    for first, last in rows:
        if first > up_until:
            gaps.append((up_until, first))
        up_until = max(up_until, last)
    return gaps


async def fact(db: Sql, name: str) -> str | None:
    rows = await db.read("SELECT value FROM facts WHERE name = $1", name)
    return rows[0][0] if rows else None


async def set_fact(db: Sql, name: str, value: str) -> None:
    sql = f"{FACTS.insert} ON CONFLICT (name) DO UPDATE SET value = $2"
    await db.write(sql, name, value)


async def takes_writes(db: Sql) -> bool:
    """It writes something new, because a write that changes nothing needs no disk."""
    await set_fact(db, "probe", secrets.token_hex(8))
    return True


async def probe_write(db: Sql) -> None:
    """Needs write access, and changes nothing."""
    await db.write("UPDATE facts SET value = value")
