"""Games: a deal, its rules and the moves made. Positions are replayed, never stored."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeAlias

from bot.engine.grading import Difficulty
from bot.engine.pyramid import PLACES
from bot.engine.rules import DRAW, Mode
from bot.engine.scoring import RUN_POINTS
from bot.game.kinds import Kind
from bot.game.model import Game, Outcome, SavedTap, Style, Tap
from bot.platform.admission import Busy
from bot.platform.database.sql import Row, Sql, Transaction, placeholders
from bot.platform.database.tables import RecordTable, StoredTable

Kinds: TypeAlias = Mapping[str, Kind]

GAMES = RecordTable(
    name="games",
    key=("id",),
    record=Game,
    player_columns=("player",),
    unexported=("best", "origin", "revision", "expires_at", "touched", "closes_at"),
    exported_as_text=("id", "challenge", "continues", "second_chance"),
)
SEEN_DEALS = StoredTable(name="seen_deals", key=("player", "deal"), player_columns=("player",))
_CHANGED_BY_PLAY = (
    *("moves", "outcome", "score", "longest_run", "best", "origin", "expires_at", "touched"),
    *("first_score", "first_run", "first_moves", "crossed", "rescues"),
)
# A SQL condition: others may see the count of this game's second chance.
HAD_NO_HELP = "assisted = 0 AND helped = 0"


def cards_cleared_by(moves: str) -> str:
    """A SQL expression for how many cards the line in this column cleared."""
    return f"LENGTH(REPLACE({moves}, '{DRAW}', ''))"


def from_row(kinds: Kinds, row: Row) -> Game:
    """The game in a row that has every column of `games`, and perhaps others."""
    values = {column: row[column] for column in GAMES.columns}
    values.update(
        kind=kinds[row["kind"]],
        mode=Mode(row["mode"]),
        wrap=bool(row["wrap"]),
        difficulty=Difficulty(row["difficulty"]) if row["difficulty"] else None,
        private=bool(row["private"]),
        assisted=bool(row["assisted"]),
        helped=bool(row["helped"]),
        outcome=Outcome(row["outcome"]) if row["outcome"] else None,
    )
    return Game(**values)


def to_row(game: Game) -> dict[str, object]:
    return {column: getattr(game, column) for column in GAMES.columns} | {"kind": game.kind.name}


def kind_among(kinds: Sequence[Kind]) -> str:
    """A SQL condition: the game is of one of these kinds."""
    return f"kind IN ({', '.join(repr(kind.name) for kind in kinds)})"


async def add(db: Sql, game: Game) -> bool:
    """Store a new game. False if its id or its origin is taken."""
    return await GAMES.insert_if_new(db, **to_row(game))


async def load(db: Sql, kinds: Kinds, game_id: int) -> Game | None:
    row = await GAMES.find(db, id=game_id)
    return from_row(kinds, row) if row else None


async def from_origin(db: Sql, kinds: Kinds, player: int, origin: str) -> Game | None:
    """The game that this button has already dealt the player, if any."""
    row = await GAMES.find(db, player=player, origin=origin)
    return from_row(kinds, row) if row else None


async def unhelped_of_deal(db: Sql, kinds: Kinds, player: int, deal: int) -> list[Game]:
    """A player's games of a deal that have had no help."""
    sql = f"{GAMES.select_sql} WHERE player = $1 AND deal = $2 AND {HAD_NO_HELP}"
    return [from_row(kinds, row) for row in await db.read(sql, player, deal)]


async def unfinished(
    db: Sql, kinds: Sequence[Kind], player: int, most: int, deal: int | None = None
) -> list[Game]:
    """A player's unfinished games, of one deal or of any. The one touched last comes first."""
    sql = f"""{GAMES.select_sql} WHERE player = $1 AND outcome IS NULL AND {kind_among(kinds)}
        AND deal = COALESCE($3, deal) ORDER BY COALESCE(touched, id) DESC LIMIT $2"""
    by_name = {kind.name: kind for kind in kinds}
    return [from_row(by_name, row) for row in await db.read(sql, player, most, deal)]


async def winnable_losses(db: Sql, kinds: Sequence[Kind], player: int, most: int) -> list[Game]:
    """A player's face-up games that could have been won and were not, the newest first."""
    sql = f"""{GAMES.select_sql} WHERE player = $1 AND outcome <> '{Outcome.WON}' AND moves <> ''
        AND mode = $2 AND best > $3 AND {kind_among(kinds)} ORDER BY id DESC LIMIT $4"""
    rows = await db.read_heavy(sql, player, Mode.FACE_UP, RUN_POINTS[PLACES - 1], most)
    return [from_row({kind.name: kind for kind in kinds}, row) for row in rows]


async def has_any(db: Sql, kind: Kind, player: int) -> bool:
    sql = "SELECT 1 FROM games WHERE player = $1 AND kind = $2 LIMIT 1"
    return bool(await db.read(sql, player, kind.name))


async def set_private(db: Sql, game: int, *, private: bool) -> None:
    await GAMES.update(db, {"id": game}, private=private)


async def forget_origin(db: Sql, game: int) -> None:
    await GAMES.update(db, {"id": game}, origin=None)


async def unseal(tx: Transaction, game_ids: Sequence[int]) -> None:
    """End the time that these games have, and the seal on every board that was made from them.

    An unfinished one also gets a new revision, so that no tap on it is saved after this.
    """
    sql = """UPDATE games SET closes_at = 0,
        revision = revision + CASE WHEN id = $1 AND outcome IS NULL THEN 1 ELSE 0 END
        WHERE (player, deal) = (SELECT player, deal FROM games WHERE id = $1)"""
    await tx.write_many(sql, [[game_id] for game_id in game_ids])


async def change_kind(tx: Transaction, game_ids: Sequence[int], kind: Kind) -> None:
    sql = "UPDATE games SET kind = $2 WHERE id = $1"
    await tx.write_many(sql, [[game_id, kind.name] for game_id in game_ids])


async def player_of(db: Sql, game: int) -> int | None:
    row = await GAMES.find(db, id=game)
    return row["player"] if row else None


async def challenges_tried(db: Sql, player: int) -> set[int]:
    sql = "SELECT challenge FROM games WHERE player = $1 AND challenge IS NOT NULL"
    return {challenge for (challenge,) in await db.read(sql, player)}


async def seen_among(db: Sql, player: int, deals: Sequence[int]) -> set[int]:
    """Those of `deals` that the player has played or has been shown."""
    mine = f"deal IN ({placeholders(len(deals))}) AND player = ${len(deals) + 1}"
    sql = f"SELECT deal FROM games WHERE {mine} UNION SELECT deal FROM seen_deals WHERE {mine}"
    return {deal for (deal,) in await db.read(sql, *deals, player)}


async def mark_seen(db: Sql, player: int, deal: int) -> None:
    """Record that the player has been shown a deal, without a game of it."""
    await SEEN_DEALS.insert_if_new(db, player=player, deal=deal)


async def mark_open_games_assisted(
    db: Sql, player: int, deal: int, mode: Mode | None = None, except_game: int = 0
) -> None:
    """Mark a player's unfinished games of a deal, or those in one mode, as assisted.

    Their revisions stay as they are, so their buttons go on working.
    """
    open_games = """player = $1 AND deal = $2 AND mode = COALESCE($3, mode) AND id <> $4
        AND outcome IS NULL AND assisted = 0 AND rescues IS NULL"""
    which = (player, deal, mode, except_game)
    if await db.read(f"SELECT 1 FROM games WHERE {open_games}", *which):
        await db.write(f"UPDATE games SET assisted = 1 WHERE {open_games}", *which)


async def mark_helped(db: Sql, player: int, deal: int) -> None:
    """Record help with a deal. No second chance of it that is still to end is then counted."""
    unhelped = "player = $1 AND deal = $2 AND cleared_with IS NULL AND helped = 0"
    if await db.read(f"SELECT 1 FROM games WHERE {unhelped}", player, deal):
        await db.write(f"UPDATE games SET helped = 1 WHERE {unhelped}", player, deal)


async def record_help(db: Sql, player: int, deal: int, except_game: int = 0) -> None:
    """Call this before showing a player a better move on a deal, or another board of it."""
    await mark_open_games_assisted(db, player, deal, except_game=except_game)
    await mark_helped(db, player, deal)


async def add_second_chance(tx: Transaction, lost: Game, second_chance: Game) -> bool:
    """False if the lost game has one already, or has been undone."""
    sql = """UPDATE games SET second_chance = $3
        WHERE id = $1 AND revision = $2 AND second_chance IS NULL RETURNING id"""
    if not await tx.write(sql, lost.id, lost.revision, second_chance.id):
        return False
    if not await add(tx, second_chance):
        raise Busy  # another process took the same id in the same instant
    return True


async def record_cleared(tx: Sql, second_chance: Game) -> None:
    await GAMES.update(tx, {"id": second_chance.continues}, cleared_with=second_chance.rescues)


async def mark_open_tries_assisted(db: Sql, kinds: Sequence[Kind], player: int, deal: int) -> None:
    """Like `mark_open_games_assisted`, for the games of these kinds alone."""
    sql = f"""UPDATE games SET assisted = 1
        WHERE player = $1 AND deal = $2 AND outcome IS NULL AND {kind_among(kinds)}"""
    await db.write(sql, player, deal)


async def save(db: Sql, game: Game) -> Game | None:
    """Store `game` only if it directly follows the stored revision, and return it as stored.

    It may have become assisted meanwhile, by help on another board.
    """
    changes = ", ".join(f"{name} = ${number}" for number, name in enumerate(_CHANGED_BY_PLAY, 4))
    sql = f"""UPDATE games SET revision = $2, assisted = assisted | $3, {changes}
        WHERE id = $1 AND revision = $2 - 1 AND second_chance IS NULL RETURNING assisted"""
    values = (getattr(game, name) for name in _CHANGED_BY_PLAY)
    rows = await db.write(sql, game.id, game.revision, game.assisted, *values)
    return replace(game, assisted=bool(rows[0]["assisted"])) if rows else None


@cache
def _save_taps_sql(count: int) -> str:
    types = ("BIGINT", "INTEGER", "TEXT", "BIGINT", "SMALLINT")
    numbers = iter(range(1, len(types) * count + 1))
    rows = (", ".join(f"CAST(${next(numbers)} AS {each})" for each in types) for _ in range(count))
    of_its_player = "FROM players WHERE players.player = games.player"
    return f"""UPDATE games
        SET revision = tap_revision, moves = tap_moves, touched = tap_touched, expires_at = NULL
        FROM (
            SELECT column1 AS tap_game, column2 AS tap_revision, column3 AS tap_moves,
                column4 AS tap_touched, column5 AS tap_auto_draw
            FROM (VALUES ({"), (".join(rows)})) AS given
        ) AS taps
        WHERE id = tap_game AND revision = tap_revision - 1
            AND tap_auto_draw = COALESCE((SELECT auto_draw {of_its_player}), 1)
        RETURNING id, assisted, (SELECT style {of_its_player}) AS style,
            (SELECT language {of_its_player}) AS language"""


async def save_taps(db: Sql, taps: Sequence[Tap]) -> dict[int, SavedTap]:
    """Like `save`, for many games of which only the moves changed. Returns those saved, by id.

    A tap is saved only if its player's Auto-draw is still as it assumed. What is read back spares
    the press any other query.
    """
    values: list[object] = []
    for tap in taps:
        values += [tap.game.id, tap.game.revision, tap.game.moves, tap.game.touched, tap.auto_draw]
    return {
        row["id"]: SavedTap(
            style=Style.stored(row["style"]),
            language=row["language"],
            assisted=bool(row["assisted"]),
        )
        for row in await db.write(_save_taps_sql(len(taps)), *values)
    }


async def clear_expired(tx: Transaction, now: int, most: int) -> int:
    """Delete up to `most` expired games, keeping their deals as seen. Returns how many."""
    rows = await tx.write(
        """DELETE FROM games WHERE expires_at <= $1
        AND id IN (SELECT id FROM games WHERE expires_at <= $1 LIMIT $2) RETURNING player, deal""",
        now,
        most,
    )
    seen = [SEEN_DEALS.values(dict(row)) for row in rows]
    await tx.write_many(f"{SEEN_DEALS.insert_sql} ON CONFLICT DO NOTHING", seen)
    return len(rows)


async def players_since(db: Sql, first_id: int) -> set[int]:
    """Who has started or played a game since that id was made."""
    sql = "SELECT DISTINCT player FROM games WHERE id >= $1 OR touched >= $1"
    return {row["player"] for row in await db.read_heavy(sql, first_id)}


async def count_all(db: Sql) -> int:
    ((games,),) = await db.read_heavy("SELECT COUNT(*) FROM games")
    return int(games)
