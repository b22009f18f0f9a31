"""A game as it is stored, a board as its player may know it, and who is playing where."""

from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.rules import Line, Mode, Position
from bot.engine.sight import Sight
from bot.game.days import Day, today
from bot.game.kinds import Kind
from bot.game.progress import Progress

UNPLAYED_DAYS = 7
NEWCOMER_GAMES = 3


class Player(NamedTuple):
    """Who is asking, and where."""

    id: int
    name: str
    server: int | None = None


class Server(NamedTuple):
    id: int
    zone: str = "UTC"
    private_boards: bool = False
    language: str | None = None  # the admin's choice
    locale: str | None = None  # Discord's own setting, as last heard


class ZoneHistory(NamedTuple):
    """A server's time zone now, and each earlier one with the moment that it was given up."""

    zone: str
    earlier: tuple[tuple[int, str], ...] = ()

    def counts(self, day: Day, began_at: int | None) -> bool:
        """Whether a try began before its date ended there. One with no time always counts."""
        if began_at is None:
            return True
        zone = next((zone for until, zone in self.earlier if began_at < until), self.zone)
        return today(datetime.fromtimestamp(began_at, UTC), zone) <= day


def digest(player: int, where: int) -> str:
    """Recognises a deleted player in one place, without keeping their id."""
    return sha256(f"{where}:{player}".encode()).hexdigest()


class Style(StrEnum):
    EMOJI = "emoji"
    TEXT = "text"
    SPOKEN = "spoken"
    PLAIN = "plain"  # text, and no embed

    @classmethod
    def stored(cls, value: str | None) -> "Style":
        return cls(value) if value else cls.EMOJI


class Preferences(NamedTuple):
    style: Style = Style.EMOJI
    auto_draw: bool = False
    newcomer: bool = True  # has finished fewer than NEWCOMER_GAMES
    language: str | None = None  # None follows their Discord


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"
    CLOSED = "closed"  # its time ran out


@lru_cache(maxsize=64)  # everyone plays the same few dailies
def _start(deal: int, wrap: bool) -> Position:
    return Position.start(Deal.numbered(deal), wrap)


class Game(NamedTuple):
    id: int
    player: int
    kind: Kind
    deal: int
    mode: Mode
    wrap: bool
    difficulty: Difficulty | None = None  # None when the deal was asked for by number
    best: int | None = None
    day: Day | None = None
    challenge: int | None = None
    private: bool = True
    origin: str | None = None
    moves: Line = ""
    revision: int = 0
    assisted: bool = False
    outcome: Outcome | None = None
    score: int | None = None
    longest_run: int | None = None
    dealt_at: int = 0
    expires_at: int | None = None
    touched: int | None = None
    closes_at: int | None = None

    def position(self) -> Position:
        return _start(self.deal, self.wrap).replay(self.moves)

    def progress(self) -> Progress:
        return Progress.along(_start(self.deal, self.wrap), self.moves)

    def sealed_until(self, now: datetime) -> datetime | None:
        """None once the deal may be shown."""
        until = self.kind.sealed_until(self) if self.kind.sealed_until else now
        return until if until > now else None

    def shows_number(self, now: datetime) -> bool:
        return not self.sealed_until(now) and not (self.kind.number_at_end and not self.outcome)

    def is_overdue(self, now: datetime) -> bool:
        return self.kind.ends_when_unsealed and not self.outcome and not self.sealed_until(now)

    def again(self, player: int, origin: str) -> "Game":
        """A private game of the same deal. It keeps the day, and so the day's secrecy."""
        rules = (self.deal, self.mode, self.wrap, self.difficulty, self.best, self.day)
        return Game(0, player, self.kind.replayed_as or self.kind, *rules, origin=origin)


def kept_by_undo(game: Game, progress: Progress, auto_draw: bool) -> int | None:
    """How many moves are left when one tap is taken back. None if there is nothing to undo."""
    if not game.kind.undo or game.outcome is Outcome.WON:
        return None
    if game.outcome is Outcome.GAVE_UP:  # undoing a surrender takes back no move
        return len(game.moves)
    if auto_draw:
        return progress.last_choice
    return len(game.moves) - 1 if game.moves else None


class Board(NamedTuple):
    """A game as its player may know it."""

    game: int
    revision: int
    kind: Kind
    sight: Sight
    style: Style
    auto_draw: bool
    newcomer: bool
    language: str | None
    deal: int | None  # None while it may not be shown
    sealed_until: datetime | None
    day: Day | None
    difficulty: Difficulty | None
    moves_made: int
    opening: bool  # the player has yet to make a choice
    went_by: tuple[Card, ...]  # what Auto-draw has just drawn
    kept_by_undo: int | None
    unwinnable: bool  # and the player may know it
    assisted: bool
    private: bool
    outcome: Outcome | None
    best: int | None  # None until the game ends

    @property
    def can_hint(self) -> bool:
        return self.kind.hints and not self.sealed_until and not self.outcome

    @property
    def can_review(self) -> bool:
        return self.kind.sealed_review or not self.sealed_until
