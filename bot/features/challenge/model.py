from dataclasses import replace
from typing import NamedTuple

from bot.engine.rules import Mode
from bot.errors import Refused
from bot.game.kinds import PRACTICE, STATS, Kind, Ledger
from bot.platform.outbox import Topic, Urgency

SCOREBOARDS = Ledger("challenge scoreboards")
EDITS = Topic("challenge update", Urgency.SOON)

CHALLENGE_TRY = Kind(
    name="challenge",
    undo=False,
    hints=False,
    one_try=True,
    expires=True,
    counts_for=frozenset({STATS, SCOREBOARDS}),
    pointed_to=True,
    number_at_end=True,
    replayed_as=PRACTICE,
)
NUMBERED_TRY = replace(CHALLENGE_TRY, name="numbered challenge", number_at_end=False)


class Challenge(NamedTuple):
    id: int  # that of the game which issued it
    deal: int
    mode: Mode
    wrap: bool
    best: int
    channel: int | None = None  # None beside a message: the bot may not edit that
    message: int | None = None
    numbered: bool = False  # its post shows the deal's number
    language: str | None = None


class ChallengeScore(NamedTuple):
    rank: int
    name: str
    score: int
    assisted: bool


class Scoreboard(NamedTuple):
    challenge: Challenge
    leaders: list[ChallengeScore]
    players: int


class CannotChallenge(Refused):
    pass


class AlreadyIssued(Refused):
    pass


class OwnChallenge(Refused):
    pass


class ChallengeUsed(Refused):
    pass


class ChallengeGone(Refused):
    pass
