"""The values in a list of games."""

from dataclasses import dataclass
from enum import IntEnum

from bot.engine.rules import Mode
from bot.features.race.model import RacePlace
from bot.game.days import Day
from bot.game.model import Outcome


class GameFilter(IntEnum):
    """A choice in the list's menu. The numbers are in posted custom ids."""

    ALL = 0
    PRACTICE = 1
    DAILIES = 2
    CHALLENGES = 3
    RACES = 4
    FACE_UP = 5
    FACE_DOWN = 6
    WON = 7
    LOST = 8


@dataclass(frozen=True, kw_only=True)
class ListedGame:
    """A finished game, with nothing that a sealed one must keep secret."""

    id: int
    listed_under: GameFilter  # the filter for its kind
    deal: int | None  # None while it may not be shown
    daily: Day | None
    is_replay: bool
    played_on: Day
    mode: Mode
    score: int
    outcome: Outcome | None  # None for an ending that was undone, and still counts in the stats
    perfect: bool
    assisted: bool
    cards: int  # how many it cleared
    offers_second_chance: bool
    race: RacePlace | None = None


@dataclass(frozen=True, kw_only=True)
class GamePage:
    """One page of a list, the newest game first."""

    filter: GameFilter
    games: list[ListedGame]
    today: Day
    has_newer: bool
    has_older: bool
