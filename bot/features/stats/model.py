"""The values in a player's stats."""

from dataclasses import dataclass

from bot.engine.rules import Mode
from bot.features.daily.model import DailyResult, Streak
from bot.features.puzzle.model import PuzzleRecord
from bot.features.race.model import RaceRecord


@dataclass(frozen=True, kw_only=True)
class ModeTotals:
    """A player's finished games in one mode, with or without help."""

    mode: Mode
    assisted: bool
    games: int
    wins: int
    perfect: int
    best_score: int
    longest_run: int


@dataclass(frozen=True, kw_only=True)
class Stats:
    """Everything that /escalator-stats shows."""

    totals: list[ModeTotals]
    streak: Streak
    days: range  # the dates that the chart covers
    dailies: list[DailyResult]
    puzzles: PuzzleRecord | None
    races: RaceRecord
