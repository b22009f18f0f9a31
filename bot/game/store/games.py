"""Games: a deal, its rules and the moves made. Positions are replayed, never stored."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import TypeAlias

from bot.engine.grading import Difficulty
from bot.engine.pyramid import PLACES
from bot.engine.rules import Mode
from bot.engine.scoring import RUN_POINTS
from bot.game.kinds import Kind
from bot.game.model import Game, Outcome
from bot.platform.database.sql import Row, Sql, Transaction, marks
from bot.platform.database.tables import StoredTable

Kinds: TypeAlias = Mapping[str, Kind]

GAMES = StoredTable(
    "games",
    Game._fields[:1],
    Game._fields[1:],
    unexported=("best", "origin", "revision", "expires_at", "touched", "closes_at"),
    snowflakes=("id", "challenge"),
)
SEEN_DEALS = StoredTable("seen_deals", ("player", "deal"))
_SELECT = f"SELECT {', '.join(GAMES.columns)} FROM games"


def from_row(kinds: Kinds, row: Row) -> Game:
    raw = Game(*row)
    return raw._replace(
        kind=kinds[str(raw.kind)],
        mode=Mode(raw.mode),
        wrap=bool(raw.wrap),
        difficulty=Difficulty(raw.difficulty) if raw.difficulty else None,
        private=bool(raw.private),
        assisted=bool(raw.assisted),
        outcome=Outcome(raw.outcome) if raw.outcome else None,
    )


def to_row(game: Game) -> Row:
    return [value.name if isinstance(value, Kind) else value for value in game]


def kind_among(kinds: Sequence[Kind]) -> str:
    """A condition, for a WHERE."""
    return f"kind IN ({', '.join(repr(kind.name) for kind in kinds)})"


async def add(db: Sql, game: Game) -> bool:
    """False if its id or its origin is taken."""
    sql = f"{GAMES.insert} ON CONFLICT DO NOTHING RETURNING id"
    return bool(await db.write(sql, *to_row(game)))


async def load(db: Sql, kinds: Kinds, game_id: int) -> Game | None:
    rows = await db.read(f"{_SELECT} WHERE id = $1", game_id)
    return from_row(kinds, rows[0]) if rows else None


async def from_origin(db: Sql, kinds: Kinds, player: int, origin: str) -> Game | None:
    rows = await db.read(f"{_SELECT} WHERE player = $1 AND origin = $2", player, origin)
    return from_row(kinds, rows[0]) if rows else None


async def unfinished(
    db: Sql, kinds: Sequence[Kind], player: int, most: int, deal: int | None = None
) -> list[Game]:
    """Of one deal, or of any. The one dealt or played last comes first."""
    sql = f"""{_SELECT} WHERE player = $1 AND outcome IS NULL AND {kind_among(kinds)}
        AND deal = COALESCE($3, deal) ORDER BY COALESCE(touched, id) DESC LIMIT $2"""
    by_name = {kind.name: kind for kind in kinds}
    return [from_row(by_name, row) for row in await db.read(sql, player, most, deal)]


async def winnable_losses(db: Sql, kinds: Sequence[Kind], player: int, most: int) -> list[Game]:
    """Face-up games, the newest first."""
    sql = f"""{_SELECT} WHERE player = $1 AND outcome <> '{Outcome.WON}' AND moves <> ''
        AND mode = $2 AND best > $3 AND {kind_among(kinds)} ORDER BY id DESC LIMIT $4"""
    rows = await db.report(sql, player, Mode.FACE_UP, RUN_POINTS[PLACES - 1], most)
    return [from_row({kind.name: kind for kind in kinds}, row) for row in rows]


async def set_private(db: Sql, game: int, private: bool) -> None:
    await db.write("UPDATE games SET private = $2 WHERE id = $1", game, private)


async def had_among(db: Sql, player: int, deals: Sequence[int]) -> set[int]:
    mine = f"deal IN ({marks(len(deals))}) AND player = ${len(deals) + 1}"
    sql = f"SELECT deal FROM games WHERE {mine} UNION SELECT deal FROM seen_deals WHERE {mine}"
    return {deal for (deal,) in await db.read(sql, *deals, player)}


async def mark_seen(db: Sql, player: int, deal: int) -> None:
    await db.write(f"{SEEN_DEALS.insert} ON CONFLICT DO NOTHING", player, deal)


async def mark_helped(
    db: Sql, player: int, deal: int, mode: Mode | None = None, but: int = 0
) -> None:
    """Every open game of the deal `but` one, or those in one mode. Their buttons go on working."""
    open_games = """player = $1 AND deal = $2 AND mode = COALESCE($3, mode) AND id <> $4
        AND outcome IS NULL AND assisted = 0"""
    which = (player, deal, mode, but)
    if await db.read(f"SELECT 1 FROM games WHERE {open_games}", *which):
        await db.write(f"UPDATE games SET assisted = 1 WHERE {open_games}", *which)


async def save(db: Sql, game: Game) -> Game | None:
    """Store `game` only if it directly follows the stored revision, and return it as stored.

    It may have become assisted meanwhile, by help on another board.
    """
    rows = await db.write(
        """UPDATE games SET revision = $2, moves = $3, assisted = assisted | $4, outcome = $5,
            score = $6, longest_run = $7, best = $8, origin = $9, expires_at = $10, touched = $11
        WHERE id = $1 AND revision = $2 - 1 RETURNING assisted""",
        *(game.id, game.revision, game.moves, game.assisted, game.outcome, game.score),
        *(game.longest_run, game.best, game.origin, game.expires_at, game.touched),
    )
    return game._replace(assisted=bool(rows[0][0])) if rows else None


@cache
def _saving_taps(count: int) -> str:
    types = ("BIGINT", "INTEGER", "TEXT", "BIGINT", "SMALLINT")
    numbers = iter(range(1, len(types) * count + 1))
    rows = (", ".join(f"CAST(${next(numbers)} AS {each})" for each in types) for _ in range(count))
    of_its_player = "FROM players WHERE players.player = games.player"
    return f"""UPDATE games
        SET revision = new.column2, moves = new.column3, touched = new.column4, expires_at = NULL
        FROM (VALUES ({"), (".join(rows)})) AS new
        WHERE id = new.column1 AND revision = new.column2 - 1
            AND new.column5 = COALESCE((SELECT auto_draw {of_its_player}), 0)
        RETURNING id, (SELECT style {of_its_player}), assisted,
            (SELECT language {of_its_player})"""


async def save_taps(db: Sql, taps: Sequence[tuple[Game, bool]]) -> dict[int, Row]:
    """Like `save`, for many games of which only the moves changed.

    Each comes with the Auto-draw setting that its tap assumed, and is saved only if that holds.
    Returns the ids that were saved, each with its player's style, whether it is assisted, and its
    player's language. So a press needs no other query.
    """
    values = [(g.id, g.revision, g.moves, g.touched, auto_draw) for g, auto_draw in taps]
    return {row[0]: row[1:] for row in await db.write(_saving_taps(len(taps)), *chain(*values))}


async def clear_expired(tx: Transaction, now: int, most: int) -> int:
    """The deals were seen, though never played."""
    rows = await tx.write(
        """DELETE FROM games WHERE expires_at <= $1
        AND id IN (SELECT id FROM games WHERE expires_at <= $1 LIMIT $2) RETURNING player, deal""",
        now,
        most,
    )
    await tx.write_many(f"{SEEN_DEALS.insert} ON CONFLICT DO NOTHING", [*map(tuple, rows)])
    return len(rows)
