"""Challenges and the scores posted against them."""

from bot.features.challenge.model import Challenge, ChallengeScore, Scoreboard
from bot.game.model import Game
from bot.game.store.player_digests import PlayerDigests
from bot.game.store.servers import is_hidden
from bot.platform.database.sql import Sql
from bot.platform.database.tables import RecordTable, StoredTable, as_record

CHALLENGES = RecordTable(name="challenges", key=("id",), record=Challenge, player_columns=())
SCORES = StoredTable(
    name="challenge_scores",
    key=("challenge", "player"),
    other_columns=("name", "score", "assisted"),
    player_columns=("player",),
    exported_as_text=("challenge",),
)
SPENT = PlayerDigests("spent_challenges", "challenge")
TABLES = (CHALLENGES, SCORES, SPENT.table)


async def add(db: Sql, challenge: Challenge) -> bool:
    """False if its game is already a challenge."""
    return await CHALLENGES.insert_if_new(db, **vars(challenge))


async def remove(db: Sql, challenge: int) -> None:
    await SCORES.delete(db, challenge=challenge)
    await CHALLENGES.delete(db, id=challenge)


async def load(db: Sql, challenge: int) -> Challenge | None:
    return await CHALLENGES.load(db, id=challenge)


async def set_post(db: Sql, challenge: int, channel: int | None, message: int | None) -> None:
    await CHALLENGES.update(db, {"id": challenge}, channel=channel, message=message)


async def add_score(db: Sql, challenge: int, game: Game, name: str) -> None:
    """Put a finished game on the scoreboard, unless its player already has a score there."""
    await SCORES.insert_if_new(
        db,
        challenge=challenge,
        player=game.player,
        name=name,
        score=game.score,
        assisted=game.assisted,
    )


async def scored_in(db: Sql, player: int) -> set[int]:
    """The challenges on which the player has a score."""
    sql = "SELECT challenge FROM challenge_scores WHERE player = $1"
    return {challenge for (challenge,) in await db.read(sql, player)}


async def latest_scored_on(db: Sql, server: int, player: int, most: int) -> list[int]:
    """The newest challenges on a server on which the player has a score."""
    sql = """SELECT c.id FROM challenge_scores s JOIN challenges c ON c.id = s.challenge
        WHERE s.player = $1 AND c.posted_on = $2 ORDER BY c.id DESC LIMIT $3"""
    return [row["id"] for row in await db.read(sql, player, server, most)]


async def set_server(db: Sql, challenge: int, server: int) -> None:
    await CHALLENGES.update(db, {"id": challenge}, posted_on=server)


async def scoreboard(db: Sql, challenge: Challenge, most: int) -> Scoreboard:
    rows = await db.read_heavy(
        f"""SELECT RANK() OVER (ORDER BY score DESC) AS rank, name, score, assisted,
            COUNT(*) OVER () AS players
        FROM challenge_scores s WHERE challenge = $1 AND NOT {is_hidden("$3", "s.player")}
        ORDER BY score DESC, assisted, player LIMIT $2""",
        challenge.id,
        most,
        challenge.posted_on,
    )
    challenger = await db.read(
        f"""SELECT s.name FROM games g JOIN challenge_scores s
        ON s.challenge = g.id AND s.player = g.player
        WHERE g.id = $1 AND NOT {is_hidden("$2", "s.player")}""",
        challenge.id,
        challenge.posted_on,
    )
    return Scoreboard(
        challenge=challenge,
        challenger=challenger[0]["name"] if challenger else None,
        leaders=[as_record(ChallengeScore, row) for row in rows],
        players=rows[0]["players"] if rows else 0,
    )
