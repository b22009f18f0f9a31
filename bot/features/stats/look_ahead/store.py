"""How well each planner fits each of a player's latest games."""

from collections.abc import Sequence

from bot.engine.fairness import FIELD_DEPTHS
from bot.engine.rules import Mode
from bot.features.stats.look_ahead.model import FEWEST_MOVES, Fit
from bot.game.kinds import Kind
from bot.game.model import Game
from bot.game.store import games as game_store
from bot.game.store.games import kind_among
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

_COLUMNS = {depth: f"depth_{depth}" for depth in FIELD_DEPTHS}
FITS = StoredTable(
    name="look_ahead_fits",
    key=("player", "game"),
    other_columns=tuple(_COLUMNS.values()),
    player_columns=("player",),
    exported_as_text=("game",),
)


async def latest_games(db: Sql, kinds: Sequence[Kind], player: int, most: int) -> list[Game]:
    """A player's finished, unassisted, face-up games, the newest first."""
    sql = f"""{game_store.GAMES.select_sql} WHERE player = $1 AND outcome IS NOT NULL AND mode = $2
        AND {kind_among(kinds)} AND assisted = 0 AND LENGTH(moves) >= $3
        ORDER BY id DESC LIMIT $4"""
    rows = await db.read_heavy(sql, player, Mode.FACE_UP, FEWEST_MOVES, most)
    by_name = {kind.name: kind for kind in kinds}
    return [game_store.from_row(by_name, row) for row in rows]


async def fits(db: Sql, player: int) -> dict[int, Fit]:
    """A player's stored fits, by game."""
    rows = await db.read(f"{FITS.select_sql} WHERE player = $1", player)
    return {row["game"]: {depth: row[name] for depth, name in _COLUMNS.items()} for row in rows}


async def add(tx: Sql, player: int, game: int, fit: Fit) -> None:
    """Store a game's fit, unless its player has deleted their data meanwhile."""
    if await game_store.player_of(tx, game):
        values = {name: fit[depth] for depth, name in _COLUMNS.items()}
        await FITS.insert_if_new(tx, player=player, game=game, **values)


async def forget_before(db: Sql, player: int, game: int) -> None:
    await db.write("DELETE FROM look_ahead_fits WHERE player = $1 AND game < $2", player, game)
