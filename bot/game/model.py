"""A game as it is stored, a board as its player may know it, and who is playing where."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from itertools import groupby

from bot.engine.cards import Card
from bot.engine.deals import Deal
from bot.engine.grading import Difficulty
from bot.engine.pyramid import PLACES
from bot.engine.rules import Line, Mode, Move, Position
from bot.engine.scoring import is_winning
from bot.engine.sight import Sight
from bot.game.days import Day, ZoneHistory, closes
from bot.game.kinds import STATS, Kind
from bot.game.progress import Progress

UNPLAYED_DAYS = 7
NEWCOMER_GAMES = 3


@dataclass(frozen=True, kw_only=True)
class Player:
    """Who is asking, and where."""

    id: int
    name: str
    server: int | None = None
    from_dm: bool = False  # they act for that server from a DM, and so may have left it


@dataclass(frozen=True, kw_only=True)
class Server:
    """A server's settings."""

    id: int
    zone: str = "UTC"
    private_boards: bool = False
    language: str | None = None  # the admin's choice
    locale: str | None = None  # Discord's own setting, as last heard


@dataclass(frozen=True, kw_only=True)
class Membership:
    """How one player stands with one server."""

    name: str | None  # None if they are not listed there: they are new, have left, or have lapsed
    was_just_used: bool
    hidden: bool
    hidden_before_deleting: bool
    has_results: bool  # they have finished a game, anywhere

    @property
    def is_hidden(self) -> bool:
        return self.hidden or self.hidden_before_deleting


@dataclass(frozen=True, kw_only=True)
class Listing:
    """One of the servers that a player has been listed on."""

    zones: ZoneHistory
    listed_at: int | None  # Unix seconds; None if it is from before these were kept
    lapses_at: int | None  # unless it is used again; None on a server that has the bot
    hidden: bool
    has_left: bool

    def is_in_use(self, moment: int | None) -> bool:
        return self.lapses_at is None or moment is None or moment < self.lapses_at

    def takes(self, day: Day, began_at: int) -> bool:
        """Whether a try belongs in that date's table here."""
        is_listed = not self.has_left and self.is_in_use(began_at)
        return is_listed and self.zones.counts(day, max(began_at, self.listed_at or 0))


@dataclass(frozen=True, kw_only=True)
class HiddenPlayers:
    """Everyone whom a server's admins have hidden."""

    players: list[Player]
    nameless: int  # how many more there are, who have deleted their data

    @property
    def count(self) -> int:
        return len(self.players) + self.nameless


def player_digest(player: int, salt: int = 0) -> str:
    """A hash by which a player can be recognised in one place, without keeping their id."""
    return sha256(f"{salt}:{player}".encode()).hexdigest()


class Style(StrEnum):
    """How a player's boards are drawn."""

    EMOJI = "emoji"
    PICTURE = "picture"
    TEXT = "text"
    SPOKEN = "spoken"
    PLAIN = "plain"  # text, and no embed

    @classmethod
    def stored(cls, value: str | None) -> "Style":
        """The style for a stored value, which is missing until the player picks one."""
        return cls(value) if value else cls.EMOJI


@dataclass(frozen=True, kw_only=True)
class Preferences:
    """A player's settings."""

    style: Style = Style.EMOJI
    auto_draw: bool = True
    newcomer: bool = True  # has finished fewer than NEWCOMER_GAMES
    language: str | None = None  # None follows their Discord


class Outcome(StrEnum):
    """How a game ended."""

    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"
    CLOSED = "closed"  # its time ran out


@dataclass(frozen=True, kw_only=True)
class DealKind:
    """What a secret deal must be. Every one is telling, and a daily's is also `fair`."""

    mode: Mode = Mode.FACE_UP
    difficulty: Difficulty = Difficulty.NORMAL
    fair: bool = False


@dataclass(frozen=True, kw_only=True)
class SecretDeal:
    """A deal whose number nobody can predict, with its best score."""

    deal: int
    best: int


@lru_cache(maxsize=64)  # everyone plays the same few dailies
def _start(deal: int, *, wrap: bool) -> Position:
    return Position.start(Deal.numbered(deal), wrap)


@dataclass(frozen=True, kw_only=True)
class PlayedLine:
    """The moves of a game with its deal and rules, which is all that the worker needs of it."""

    deal: int
    mode: Mode
    wrap: bool
    moves: Line


@dataclass(frozen=True, kw_only=True, slots=True)
class Game:
    """A game as it is stored: a deal, its rules and the moves made."""

    id: int = 0  # set by the Dealer
    player: int
    kind: Kind
    deal: int
    mode: Mode
    wrap: bool
    difficulty: Difficulty | None = None  # None when the deal was asked for by number
    best: int | None = None  # the deal's best score, once it is known
    day: Day | None = None
    challenge: int | None = None
    private: bool = True
    origin: str | None = None  # names the button that dealt it, so a second press deals no more
    moves: Line = ""
    revision: int = 0  # rises with each save; a button acts only on the revision that it shows
    assisted: bool = False
    outcome: Outcome | None = None
    score: int | None = None
    longest_run: int | None = None
    # These keep an unassisted ending for the stats, once Undo has taken it back.
    first_score: int | None = None
    first_run: int | None = None
    first_moves: Line | None = None
    # These are for a game that stops losing moves.
    crossed: Line = ""  # the moves stopped in the position that stands, in order
    rescues: int | None = None
    continues: int | None = None  # the lost game, if this is its second chance
    # These are for a lost game.
    second_chance: int | None = None
    cleared_with: int | None = None  # how many rescues its second chance took
    helped: bool = False  # its player had help with the deal before that second chance ended
    dealt_at: int = 0
    expires_at: int | None = None  # when it is cleared, unless a move is made first
    touched: int | None = None  # when it was last played, as an id from the IdGenerator
    closes_at: int | None = None  # when the race on its deal ends

    def played_line(self) -> PlayedLine:
        return PlayedLine(deal=self.deal, mode=self.mode, wrap=self.wrap, moves=self.moves)

    def start(self) -> Position:
        return _start(self.deal, wrap=self.wrap)

    def position(self) -> Position:
        return self.start().replay(self.moves)

    def progress(self) -> Progress:
        return Progress.along(self.start(), self.moves)

    def sealed_until(self, now: datetime) -> datetime | None:
        """A deal is sealed until its date closes or its race ends. None if it is not sealed now.

        Until then its number is not shown, and every board of it is private.
        """
        if self.day is not None:
            until = closes(self.day)
        elif self.closes_at:
            until = datetime.fromtimestamp(self.closes_at, UTC)
        else:
            return None
        return until if until > now else None

    def shows_number(self, now: datetime) -> bool:
        """Whether its player may see the deal's number."""
        if self.kind.number_at_end and not self.outcome:
            return False
        return not self.sealed_until(now)

    def is_overdue(self, now: datetime) -> bool:
        """Whether its time has run out, and that has yet to be recorded."""
        return self.kind.ends_when_unsealed and not self.outcome and not self.sealed_until(now)

    @property
    def offers_second_chance(self) -> bool:
        """Whether it is a loss with a second chance to begin or to finish."""
        return (
            self.outcome not in (None, Outcome.WON)
            and self.cleared_with is None
            and is_winning(self.best or 0)
            and STATS in self.kind.counts_for
        )

    @property
    def had_help(self) -> bool:
        return self.assisted or self.helped

    @property
    def has_count_at_stake(self) -> bool:
        """Whether a count of rescues can still be earned, which any help would cost."""
        return self.offers_second_chance and not self.had_help

    @property
    def public_rescues(self) -> int | None:
        """Its second chance's count, if others may see that."""
        return None if self.had_help else self.cleared_with

    def reopened(self) -> "Game":
        """The game's next revision, unfinished whether or not it had ended."""
        return replace(self, revision=self.revision + 1, outcome=None, score=None, longest_run=None)

    def again(self, player: int, origin: str) -> "Game":
        """A new private game of the same deal, which is sealed for as long as this one."""
        return Game(
            player=player,
            kind=self.kind.replayed_as or self.kind,
            deal=self.deal,
            mode=self.mode,
            wrap=self.wrap,
            difficulty=self.difficulty,
            best=self.best,
            day=self.day,
            closes_at=self.closes_at,
            origin=origin,
        )


def moves_after_undo(game: Game, progress: Progress, *, auto_draw: bool) -> int | None:
    """How many moves are left when one tap is taken back. None if there is nothing to undo."""
    if not game.kind.undo or game.outcome is Outcome.WON or game.second_chance:
        return None
    if game.outcome is Outcome.GAVE_UP:  # undoing Give up takes back no move
        return len(game.moves)
    if auto_draw:
        return progress.last_choice
    return len(game.moves) - 1 if game.moves else None


@dataclass(frozen=True, kw_only=True)
class Tap:
    """A game after one more tap, ready to be saved."""

    game: Game
    auto_draw: bool  # the player's setting, as the tap assumed it


@dataclass(frozen=True, kw_only=True)
class SavedTap:
    """What saving a tap reads back, because it may have changed since the game was loaded."""

    style: Style
    language: str | None
    assisted: bool


@dataclass(frozen=True, kw_only=True)
class Win:
    """How a pyramid was cleared."""

    pyramid: tuple[Card, ...]  # by place
    runs: tuple[tuple[Card, ...], ...]

    @classmethod
    def along(cls, start: Position, line: Line) -> "Win":
        groups = groupby(start.spell(line), key=bool)
        runs = tuple(tuple(filter(None, cards)) for is_run, cards in groups if is_run)
        return cls(pyramid=start.deal.cards[:PLACES], runs=runs)


@dataclass(frozen=True, kw_only=True, slots=True)
class Board:
    """A game as its player may know it."""

    game: int
    revision: int
    kind: Kind
    sight: Sight
    gone: tuple[Card, ...]  # face down, the cards that have been on the pile
    win: Win | None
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
    auto_drawn: tuple[Card, ...]  # what Auto-draw has just drawn
    moves_after_undo: int | None
    unwinnable: bool  # the deal cannot be won, and the player may know it
    assisted: bool
    private: bool
    outcome: Outcome | None
    best: int | None  # None until the game ends
    crossed: tuple[Move, ...]  # the latest is last
    rescues: int | None
    continues: int | None
    second_chance: int | None
    offers_second_chance: bool
    cleared_with: int | None  # None also if it had help, and this board could be a public one
    was_bad_luck: bool = False  # this tap was stopped, and not counted

    @property
    def can_hint(self) -> bool:
        return self.kind.hints and not self.outcome
