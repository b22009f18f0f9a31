"""Reading the finished games of a field, and each player's rival."""

from bot.engine.rules import Line
from bot.features.compare import model
from bot.features.standings.model import Unit
from bot.game.store.servers import is_hidden, is_in_use, is_shown
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

RIVALS = StoredTable(
    name="rivals",
    key=("player", "server"),
    other_columns=("rival",),
    player_columns=("player",),
    other_player="rival",
    exported_as_text=("server",),
)
_COLUMNS = "player, name, game, score"


def _is_still_shown(server: int | None, player: str) -> str:
    """A SQL condition: that player is not hidden on the server, nor known to have left it."""
    if server is None:
        return "TRUE"
    return f"""NOT {is_hidden(str(server), player)} AND NOT EXISTS (
        SELECT 1 FROM members m WHERE m.server = {server} AND m.player = {player} AND has_left = 1
    )"""


def _finishers(field: model.Field) -> str:
    """A SELECT of everyone who may be compared with. Of equal scores, less `finished` is better."""
    match field:
        case model.DailyField():
            # CROSS JOIN makes SQLite walk the table's index, and stop when it has enough.
            return f"""SELECT t.player, m.name, r.game, t.score, t.finished
                FROM totals t CROSS JOIN members m CROSS JOIN tries r
                WHERE t.server = {field.server} AND t.span = '{Unit.DAY}'
                AND t.first_day = {field.day} AND t.hidden = 0
                AND m.server = t.server AND m.player = t.player AND m.has_left = 0
                AND {is_in_use("m", str(field.now))}
                AND r.day = t.first_day AND r.player = t.player AND r.score IS NOT NULL
                AND NOT EXISTS (
                    SELECT 1 FROM late_tries l
                    WHERE l.player = t.player AND l.server = t.server AND l.day = t.first_day
                )"""
        case model.RaceField():
            return f"""SELECT p.player, p.name, p.game, g.score,
                    COALESCE(p.place, g.touched, g.id) AS finished
                FROM racers p JOIN games g ON g.id = p.game JOIN races r ON r.id = p.race
                WHERE p.race = {field.race} AND g.outcome IS NOT NULL
                AND (p.place IS NOT NULL OR r.ended = 0)
                AND {_is_still_shown(field.server, "p.player")}"""
        case model.ChallengeField():
            # The challenger's own game may have been undone since, and played on.
            return f"""SELECT s.player, s.name, g.id AS game, s.score, g.id AS finished
                FROM challenge_scores s CROSS JOIN games g WHERE s.challenge = {field.challenge}
                AND g.player = s.player AND g.deal = {field.deal} AND g.score = s.score
                AND (g.challenge = s.challenge OR g.id = s.challenge) AND g.outcome IS NOT NULL
                AND {_is_still_shown(field.server, "s.player")}"""


async def find(db: Sql, field: model.Field, player: int) -> model.Finisher | None:
    sql = f"SELECT {_COLUMNS} FROM ({_finishers(field)}) AS field WHERE player = $1"
    rows = await db.read(sql, player)
    return model.Finisher(**rows[0]) if rows else None


async def nearest(
    db: Sql, field: model.Field, own: model.Finisher, *, above: bool, most: int
) -> list[model.Finisher]:
    """The others with a higher score, or else those without, the nearest first."""
    side = "> $2 ORDER BY score, finished DESC" if above else "<= $2 ORDER BY score DESC, finished"
    sql = f"""SELECT {_COLUMNS} FROM ({_finishers(field)}) AS field
        WHERE player <> $1 AND score {side} LIMIT $3"""
    return [model.Finisher(**row) for row in await db.read(sql, own.player, own.score, most)]


async def lines(db: Sql, field: model.Field, without: int, one_in: int) -> list[Line]:
    """The moves of the others' games, or of a sample. An id's low bits are random."""
    sql = f"""SELECT (SELECT moves FROM games WHERE id = field.game) AS moves
        FROM ({_finishers(field)}) AS field WHERE player <> $1 AND finished % {one_in:d} = 0"""
    return [moves for (moves,) in await db.read_heavy(sql, without) if moves is not None]


async def set_rival(db: Sql, player: int, server: int, rival: int) -> None:
    """Nothing is stored of a rival whom the server does not list, as after a deletion."""
    await db.write(
        """INSERT INTO rivals (player, server, rival)
        SELECT CAST($1 AS BIGINT), server, player FROM members WHERE server = $2 AND player = $3
        ON CONFLICT (player, server) DO UPDATE SET rival = excluded.rival""",
        player,
        server,
        rival,
    )


async def rival_of(db: Sql, player: int, server: int) -> int | None:
    row = await RIVALS.find(db, player=player, server=server)
    return row["rival"] if row else None


async def rivals_name(db: Sql, player: int, server: int | None) -> str | None:
    """None if the player has no rival there, or the standings no longer list them."""
    sql = f"""SELECT m.name FROM rivals r
        JOIN members m ON m.server = r.server AND m.player = r.rival
        WHERE r.player = $1 AND r.server = $2 AND {is_shown("m")}"""
    rows = await db.read(sql, player, server)
    return rows[0]["name"] if rows else None
