"""Challenges and the scores posted against them."""

from bot.engine.rules import Mode
from bot.features.challenge.model import Challenge, ChallengeScore
from bot.game.model import digest
from bot.platform.database.sql import Sql
from bot.platform.database.tables import StoredTable

CHALLENGES = StoredTable("challenges", Challenge._fields[:1], Challenge._fields[1:])
SCORES = StoredTable(
    "challenge_scores",
    ("challenge", "player"),
    ("name", "score", "assisted"),
    snowflakes=("challenge",),
)
SPENT = StoredTable("spent_challenges", ("challenge", "digest"))
TABLES = (CHALLENGES, SCORES, SPENT)


async def add(db: Sql, challenge: Challenge) -> bool:
    sql = f"{CHALLENGES.insert} ON CONFLICT DO NOTHING RETURNING id"
    return bool(await db.write(sql, *challenge))


async def remove(db: Sql, challenge: int) -> None:
    await db.write("DELETE FROM challenge_scores WHERE challenge = $1", challenge)
    await db.write("DELETE FROM challenges WHERE id = $1", challenge)


async def load(db: Sql, challenge: int) -> Challenge | None:
    sql = f"SELECT {', '.join(CHALLENGES.rest)} FROM challenges WHERE id = $1"
    for deal, mode, wrap, *rest in await db.read(sql, challenge):
        return Challenge(challenge, deal, Mode(mode), bool(wrap), *rest)
    return None


async def issued_by(db: Sql, challenge: int, player: int) -> bool:
    sql = "SELECT 1 FROM games WHERE id = $1 AND player = $2"
    return bool(await db.read(sql, challenge, player))


async def keep_spent(db: Sql, player: int) -> None:
    """So that deleting one's data buys no second try, and none at one's own challenge."""
    rows = await db.read(
        """SELECT challenge FROM games WHERE player = $1 AND challenge IS NOT NULL
        UNION SELECT challenge FROM challenge_scores WHERE player = $1""",
        player,
    )
    for (challenge,) in rows:
        await db.write(
            f"{SPENT.insert} ON CONFLICT DO NOTHING", challenge, digest(player, challenge)
        )


async def is_spent(db: Sql, challenge: int, player: int) -> bool:
    sql = "SELECT 1 FROM spent_challenges WHERE challenge = $1 AND digest = $2"
    return bool(await db.read(sql, challenge, digest(player, challenge)))


async def locate(db: Sql, challenge: int, channel: int | None, message: int | None) -> None:
    sql = "UPDATE challenges SET channel = $2, message = $3 WHERE id = $1"
    await db.write(sql, challenge, channel, message)


async def enter(
    db: Sql, challenge: int, player: int, name: str, score: int, assisted: bool
) -> None:
    sql = f"{SCORES.insert} ON CONFLICT DO NOTHING"
    await db.write(sql, challenge, player, name, score, assisted)


async def entered_by(db: Sql, player: int) -> list[int]:
    """Newest first."""
    sql = "SELECT challenge FROM challenge_scores WHERE player = $1 ORDER BY challenge DESC"
    return [challenge for (challenge,) in await db.read(sql, player)]


async def leaders(db: Sql, challenge: int, most: int) -> tuple[list[ChallengeScore], int]:
    """The top scores, and how many there are in all."""
    rows = await db.report(
        """SELECT RANK() OVER (ORDER BY score DESC), name, score, assisted, COUNT(*) OVER ()
        FROM challenge_scores WHERE challenge = $1
        ORDER BY score DESC, assisted, player LIMIT $2""",
        challenge,
        most,
    )
    scores = [
        ChallengeScore(rank, name, score, bool(aided)) for rank, name, score, aided, _ in rows
    ]
    return scores, rows[0][4] if rows else 0
