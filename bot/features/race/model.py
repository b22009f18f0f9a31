from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from bot.engine.grading import Difficulty
from bot.engine.rules import Mode
from bot.errors import Refused
from bot.game.kinds import PRACTICE, STATS, Kind, Ledger
from bot.game.model import Game
from bot.platform.outbox import Topic, Urgency

RACES = Ledger("races")
EDITS = Topic("race update", Urgency.LIVE)
USUAL_MINUTES, MOST_MINUTES = 10, 24 * 60
# Discord's 15 minutes, less a margin for the queue.
TOKEN_SECONDS = 14 * 60 + 45


def _closing(game: Game) -> datetime:
    return datetime.fromtimestamp(game.closes_at or 0, UTC)


RACE_TRY = Kind(
    name="race",
    undo=False,
    hints=False,
    one_try=True,
    expires=False,
    counts_for=frozenset({STATS, RACES}),
    sealed_until=_closing,
    ends_when_unsealed=True,
    auto_draw=True,
    replayed_as=PRACTICE,
)


class Shelf(NamedTuple):
    mode: Mode = Mode.FACE_UP
    difficulty: Difficulty = Difficulty.NORMAL


class RaceDeal(NamedTuple):
    deal: int
    mode: Mode
    difficulty: Difficulty
    best: int


class Venue(NamedTuple):
    channel: int
    editable: bool = True  # by the bot's own token
    token: str | None = None  # of the interaction that will post it
    language: str | None = None


class Race(NamedTuple):
    id: int
    deal: int
    mode: Mode
    difficulty: Difficulty
    best: int
    minutes: int
    ends_at: int
    starter: str
    server: int | None
    channel: int
    follows: int | None = None
    editable: bool = True
    ended: bool = False
    message: int | None = None
    token: str | None = None
    token_until: int = 0
    follow_up: bool = False
    language: str | None = None


class Racer(NamedTuple):
    player: int
    name: str
    game: int
    cleared: int
    score: int
    finished: bool
    milliseconds: int  # from Join to the last move, or to the race's end if that came first
    place: int | None
    won: bool


class Field(NamedTuple):
    race: Race
    racers: list[Racer]  # the leader first


class RaceRecord(NamedTuple):
    races: int
    wins: int


@dataclass(eq=False)
class RematchIsOn(Refused):
    race: int


class BadMinutes(Refused):
    pass


class RaceGone(Refused):
    pass


class RaceOver(Refused):
    pass


class RaceUsed(Refused):
    pass


class NotTheStarter(Refused):
    pass


class StillRacing(Refused):
    pass


class DidNotRace(Refused):
    pass
