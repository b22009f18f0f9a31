"""The values, kinds of game and refusals of challenges."""

from dataclasses import dataclass

from bot.engine.rules import Mode
from bot.errors import Refused
from bot.game.kinds import PRACTICE, STATS, Kind, ResultCategory
from bot.platform.outbox import Topic, Urgency

SCOREBOARDS = ResultCategory("challenge scoreboards")
# The subject is the challenge.
EDITS = Topic(name="challenge update", urgency=Urgency.SOON)

CHALLENGE_TRY = Kind(
    name="challenge",
    undo=False,
    hints=False,
    one_try=True,
    expires=True,
    counts_for=frozenset({STATS, SCOREBOARDS}),
    offer_resume=True,
    number_at_end=True,
    replayed_as=PRACTICE,
)


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """A deal that was posted as a challenge, and where its post is."""

    id: int  # the id of the game that it was made from
    deal: int
    mode: Mode
    wrap: bool
    best: int
    channel: int | None = None  # None also once the bot has been refused an edit
    message: int | None = None
    language: str | None = None
    posted_on: int | None = None  # the server, whose hidden players it leaves out


@dataclass(frozen=True, kw_only=True)
class ChallengeScore:
    """One line of a challenge's post."""

    rank: int
    name: str
    score: int
    assisted: bool


@dataclass(frozen=True, kw_only=True)
class Scoreboard:
    """A challenge with its best scores, and how many have played it in all."""

    challenge: Challenge
    challenger: str | None  # None if they are hidden, or have deleted their data
    leaders: list[ChallengeScore]
    players: int


class CannotChallenge(Refused):
    """This kind of game cannot be made a challenge."""


class AlreadyIssued(Refused):
    """The game is already a challenge."""


class OwnChallenge(Refused):
    """The player made this challenge, so their score is already on it."""


class ChallengeUsed(Refused):
    """The player had their try, and has since deleted their data."""


class ChallengeGone(Refused):
    """There is no such challenge."""
