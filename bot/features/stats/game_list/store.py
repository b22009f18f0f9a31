"""Finding a page of a player's finished games."""

from collections.abc import Iterable, Sequence

from bot.engine.rules import Mode
from bot.features.race.model import RACE_TRY
from bot.features.stats.game_list.model import GameFilter
from bot.game.kinds import Kind
from bot.game.model import Game, Outcome
from bot.game.store import games as game_store
from bot.game.store.games import kind_among
from bot.platform.database.sql import Sql

_MODES = {GameFilter.FACE_UP: {Mode.FACE_UP}, GameFilter.FACE_DOWN: {Mode.FACE_DOWN}}
OUTCOMES = {GameFilter.WON: {Outcome.WON}, GameFilter.LOST: set(Outcome) - {Outcome.WON}}


def _quoted(values: Iterable[str]) -> str:
    return ", ".join(f"'{value}'" for value in sorted(values))


async def finished(
    db: Sql,
    kinds: Sequence[Kind],
    player: int,
    wanted: GameFilter,
    *,
    beyond: int | None,
    newer: bool,
    most: int,
) -> list[Game]:
    """The games that are next older than the id `beyond`, or next newer. The nearest is first."""
    comparison, order = (">", "id") if newer else ("<", "id DESC")
    further = "" if beyond is None else f"AND id {comparison} {beyond:d}"
    # Every mode and outcome is listed, even if all are wanted. SQLite then reads only the nearest
    # few games of each combination from the index, however many the filter passes over.
    theirs = f"""player = $1 {further} AND {kind_among(kinds)}
        AND mode IN ({_quoted(_MODES.get(wanted, Mode))})"""
    by_place = wanted in OUTCOMES  # a race is won on score, whoever clears its pyramid
    nearest = f"""SELECT id FROM (SELECT id FROM games WHERE {theirs} AND outcome IS NOT NULL
        AND outcome IN ({_quoted(OUTCOMES.get(wanted, Outcome))})
        {f"AND NOT {kind_among([RACE_TRY])}" if by_place else ""}
        ORDER BY {order} LIMIT $2) AS ended"""
    if by_place:
        nearest += f""" UNION SELECT id FROM (SELECT id FROM (
            SELECT game AS id FROM racers WHERE player = $1 AND place IS NOT NULL
            AND won = {wanted is GameFilter.WON:d}
        ) AS raced WHERE TRUE {further} ORDER BY {order} LIMIT $2) AS placed"""
    if wanted is not GameFilter.WON:
        nearest += f""" UNION SELECT id FROM (SELECT id FROM games WHERE {theirs}
            AND first_score IS NOT NULL ORDER BY {order} LIMIT $2) AS undone"""
    sql = f"{game_store.GAMES.select_sql} WHERE id IN ({nearest}) ORDER BY {order} LIMIT $2"
    by_name = {kind.name: kind for kind in kinds}
    rows = await db.read_heavy(sql, player, most)
    return [game_store.from_row(by_name, row) for row in rows]
