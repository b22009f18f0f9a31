"""Finding a page of a player's finished games. This feature has no table of its own."""

from collections.abc import Sequence

from bot.engine.rules import Mode
from bot.features.history.model import GameFilter
from bot.game.kinds import Kind
from bot.game.model import Game, Outcome
from bot.game.store import games as game_store
from bot.game.store.games import kind_among
from bot.platform.database.sql import Sql

JOINS = ("games",)
_CONDITIONS = {
    GameFilter.FACE_UP: f"mode = '{Mode.FACE_UP}'",
    GameFilter.FACE_DOWN: f"mode = '{Mode.FACE_DOWN}'",
    GameFilter.WON: f"outcome = '{Outcome.WON}'",
    GameFilter.LOST: f"outcome <> '{Outcome.WON}'",
}


async def finished(
    db: Sql,
    kinds: Sequence[Kind],
    player: int,
    wanted: GameFilter,
    *,
    beyond: int,
    newer: bool,
    most: int,
) -> list[Game]:
    """The games that are next older than the id `beyond`, or next newer. The nearest is first."""
    comparison, order = (">", "id") if newer else ("<", "id DESC")
    # The inner query reads an index alone, so the games that a filter passes over cost little.
    sql = f"""{game_store.GAMES.select_sql} WHERE id IN (
        SELECT id FROM games WHERE player = $1 AND id {comparison} $2 AND outcome IS NOT NULL
        AND {_CONDITIONS.get(wanted, "TRUE")} AND {kind_among(kinds)} ORDER BY {order} LIMIT $3
    ) ORDER BY {order}"""
    by_name = {kind.name: kind for kind in kinds}
    rows = await db.read_heavy(sql, player, beyond, most)
    return [game_store.from_row(by_name, row) for row in rows]
