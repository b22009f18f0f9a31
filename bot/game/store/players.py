"""A player's own settings, and their rows in any table, for export and deletion."""

from collections.abc import AsyncIterator, Sequence, Set

from bot.game.model import NEWCOMER_GAMES, Preferences, Style, player_digest
from bot.platform.database.sql import Row, Sql, placeholders
from bot.platform.database.tables import StoredTable

PLAYERS = StoredTable(
    name="players",
    key=("player",),
    other_columns=("style", "auto_draw", "language"),
    player_columns=("player",),
)
_DEFAULTS = {"style": Style.EMOJI, "auto_draw": True, "language": None}
_BATCH = 1000


async def preferences(db: Sql, player: int) -> Preferences:
    (row,) = await db.read(
        f"""SELECT style, auto_draw, language, (
            SELECT COUNT(*) FROM (
                SELECT 1 FROM games WHERE player = $1 AND outcome > '' AND rescues IS NULL
                LIMIT {NEWCOMER_GAMES}
            ) AS first_few
        ) AS finished FROM (SELECT 1) AS one LEFT JOIN players ON player = $1""",
        player,
    )
    return Preferences(
        style=Style.stored(row["style"]),
        auto_draw=row["auto_draw"] != 0,
        newcomer=row["finished"] < NEWCOMER_GAMES,
        language=row["language"],
    )


async def language(db: Sql, player: int) -> str | None:
    row = await PLAYERS.find(db, player=player)
    return row["language"] if row else None


async def _set(db: Sql, player: int, column: str, value: object) -> None:
    await PLAYERS.upsert(db, [column], player=player, **_DEFAULTS | {column: value})


async def set_language(db: Sql, player: int, chosen: str | None) -> None:
    await _set(db, player, "language", chosen)


async def set_style(db: Sql, player: int, chosen: Style) -> None:
    await _set(db, player, "style", chosen)


async def set_auto_draw(db: Sql, player: int, *, on: bool) -> None:
    await _set(db, player, "auto_draw", on)


async def rows_of(db: Sql, table: StoredTable, player: int) -> AsyncIterator[Sequence[Row]]:
    """A player's rows in a table, in batches, since one player may have very many."""
    (owner,) = table.player_columns
    width = len(table.key)
    key = ", ".join(table.key)

    def batch(where: str) -> str:
        # The inner query reads an index alone, so finding each batch stays cheap.
        keys = f"SELECT {key} FROM {table.name} WHERE {where} ORDER BY {key} LIMIT {_BATCH}"
        return f"{table.select_sql} WHERE ({key}) IN ({keys}) ORDER BY {key}"

    next_batch = batch(f"({key}) > ({placeholders(width)}) AND {owner} = ${width + 1}")
    rows = await db.read_heavy(batch(f"{owner} = $1"), player)
    while rows:
        yield rows
        if len(rows) < _BATCH:
            return
        last_key = [rows[-1][column] for column in table.key]
        rows = await db.read_heavy(next_batch, *last_key, player)


async def erase(db: Sql, table: StoredTable, player: int) -> None:
    names_them = " OR ".join(f"{column} = $1" for column in table.columns_naming_players)
    await db.write(f"DELETE FROM {table.name} WHERE {names_them}", player)


async def with_digests(
    db: Sql, tables: Sequence[StoredTable], digests: Set[str], salt: int = 0
) -> dict[str, int]:
    """The players in these tables who have one of the digests, each under their digest."""
    selects = [
        f"SELECT DISTINCT {column} FROM {table.name}"
        for table in tables
        for column in table.columns_naming_players
    ]
    players = [player for (player,) in await db.read_heavy(" UNION ".join(selects)) if player]
    return {
        digest: player for player in players if (digest := player_digest(player, salt)) in digests
    }
