"""A race and its rules. The methods of `Race` decide everything; the services load and save."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from typing import Self

from bot.engine.grading import Difficulty
from bot.engine.rules import Line, Mode
from bot.errors import Refused
from bot.game.ids import milliseconds_of
from bot.game.kinds import PRACTICE, STATS, Kind, ResultCategory
from bot.game.model import DealKind, Game, Outcome, Player, SecretDeal, player_digest
from bot.game.progress import cards_cleared, score_of_line
from bot.game.ranking import shared_ranks
from bot.platform.outbox import Topic, Urgency

RACES = ResultCategory("races")
# The subject is the race.
EDITS = Topic(name="race update", urgency=Urgency.LIVE)
RESULTS = Topic(name="race result", urgency=Urgency.SOON, makes_posts=True)
# These are the dispatcher's tasks.
ENDING = "end races whose time is up"
FOLLOWING = "see which races have changed"
# Taps that come this close together share one look at the races.
FOLLOWED_AFTER = timedelta(seconds=0.5)
# The deals that are kept ready: one for each kind of race, and more once that kind is raced.
POOL_SIZES = {DealKind(mode=mode, difficulty=level): 1 for mode in Mode for level in Difficulty}
POOL_SIZES[DealKind()] = 4
POOL_SIZE_ONCE_USED = 12
USUAL_MINUTES = 10
MOST_MINUTES = 24 * 60
MIN_RACERS = 2  # for there to be a winner
# An interaction's token lasts 15 minutes. This leaves a margin for the outbox.
TOKEN_SECONDS = 14 * 60 + 45


RACE_TRY = Kind(
    name="race",
    undo=False,
    hints=False,
    one_try=True,
    expires=False,
    counts_for=frozenset({STATS, RACES}),
    ends_when_unsealed=True,
    auto_draw=True,
    replayed_as=PRACTICE,
)
# A race's games become these if an admin ends it.
CANCELLED_TRY = replace(RACE_TRY, name="cancelled race", counts_for=frozenset())


@dataclass(frozen=True, kw_only=True)
class RaceLocation:
    """Where and how a race is about to be posted."""

    channel: int
    editable: bool = True  # whether the bot's own token may edit the post
    token: str | None = None  # the token of the interaction that will post it
    language: str | None = None


@dataclass(frozen=True, kw_only=True)
class Racer:
    """A player who has joined a race, and how their game stands."""

    player: int
    name: str
    game: int
    moves: Line
    outcome: Outcome | None
    touched: int | None  # an id that says when their last move was made
    hidden: bool = False
    # These two are set when the race ends.
    place: int | None = None
    won: bool = False

    @cached_property
    def score(self) -> int:
        return score_of_line(self.moves)

    @property
    def cleared(self) -> int:
        return cards_cleared(self.moves)

    @property
    def finished(self) -> bool:
        return self.outcome is not None


@dataclass(frozen=True, kw_only=True)
class Race:
    """A race as it is stored. Times are Unix seconds."""

    id: int
    deal: int
    mode: Mode
    difficulty: Difficulty
    best: int
    minutes: int
    ends_at: int
    starter: str  # a digest of the player who started it
    server: int | None
    channel: int
    follows: int | None = None  # the race that this is the rematch of
    editable: bool = True  # whether the bot's own token may edit the post
    ended: bool = False
    cancelled: bool = False  # an admin ended it, so it has no result
    message: int | None = None
    token: str | None = None  # an interaction's token, which can edit the post for a while
    token_until: int = 0
    follow_up: bool = False  # whether the post was that interaction's follow-up
    language: str | None = None

    @staticmethod
    def check_minutes(minutes: int) -> None:
        if not 1 <= minutes <= MOST_MINUTES:
            raise BadMinutes

    @classmethod
    def begin(
        cls,
        *,
        race_id: int,
        rules: DealKind,
        deal: SecretDeal,
        starter: Player,
        location: RaceLocation,
        minutes: int,
        now: int,
        follows: int | None = None,
    ) -> Self:
        return cls(
            id=race_id,
            mode=rules.mode,
            difficulty=rules.difficulty,
            **vars(deal),
            **vars(location),
            minutes=minutes,
            ends_at=now + 60 * minutes,
            starter=player_digest(starter.id, race_id),
            server=starter.server,
            follows=follows,
            token_until=now + TOKEN_SECONDS,
        )

    @property
    def rules(self) -> DealKind:
        return DealKind(mode=self.mode, difficulty=self.difficulty)

    def game_for(self, player: int) -> Game:
        """A racer's one try, which ends when the race's time is up."""
        return Game(
            player=player,
            kind=RACE_TRY,
            deal=self.deal,
            mode=self.mode,
            wrap=False,
            difficulty=self.difficulty,
            best=self.best,
            closes_at=self.ends_at,
        )

    def is_overdue(self, now: int) -> bool:
        """Whether its time is up, and that has yet to be recorded."""
        return not self.ended and self.ends_at <= now

    def check_can_join(self, now: int) -> None:
        if self.ended or self.is_overdue(now):
            raise RaceOver

    def is_starter(self, player: int) -> bool:
        return self.starter == player_digest(player, self.id)

    def check_can_end(self, player: int) -> None:
        """Only its starter may end a running race with a result."""
        if not self.ended and not self.is_starter(player):
            raise NotTheStarter

    def cancel(self, now: int) -> "RaceStandings":
        """The race ended by an admin. Nobody has a place."""
        race = replace(self, ended=True, cancelled=True, ends_at=min(self.ends_at, now))
        return RaceStandings(race=race, racers=[])

    def check_ended(self) -> None:
        """A rematch must wait for the end, and so must the buttons that its post then has."""
        if not self.ended:
            raise StillRacing

    def milliseconds_taken(self, racer: Racer) -> int:
        """From a racer's Join to their last move, or to the race's end if they did not finish."""
        ran_out = racer.outcome in (None, Outcome.CLOSED)
        stopped_at = (
            1000 * self.ends_at if ran_out else milliseconds_of(racer.touched or racer.game)
        )
        return max(stopped_at - milliseconds_of(racer.game), 0)

    def _merit(self, racer: Racer) -> tuple[int, int]:
        """A sort key: the higher score is better, and of equal scores the shorter time."""
        return -racer.score, self.milliseconds_taken(racer)

    def standings(self, racers: Sequence[Racer]) -> "RaceStandings":
        """The racers in order, without any who are hidden or were hidden when it ended."""
        shown = [racer for racer in racers if not racer.hidden and (racer.place or not self.ended)]
        shown.sort(key=lambda racer: (self._merit(racer), racer.game))
        return RaceStandings(race=self, racers=shown)

    def finish(self, racers: Sequence[Racer], now: int) -> "RaceStandings | None":
        """The race ended, with each racer's place. None while anyone shown is still playing."""
        race = replace(self, ends_at=min(self.ends_at, now))
        in_order = race.standings(racers).racers
        if not all(racer.finished for racer in in_order):
            return None
        places = shared_ranks([race._merit(racer) for racer in in_order])
        placed = [
            replace(
                racer,
                place=place,
                won=place == 1 and racer.score > 0 and len(in_order) >= MIN_RACERS,
            )
            for racer, place in zip(in_order, places, strict=True)
        ]
        return RaceStandings(race=replace(race, ended=True), racers=placed)

    def usable_token(self, now: int) -> str | None:
        return self.token if now < self.token_until else None

    def can_edit_post(self, now: int) -> bool:
        """Whether the bot can change the post without waiting for a press on it."""
        return bool((self.editable and self.message) or self.usable_token(now))


@dataclass(frozen=True, kw_only=True)
class RaceStandings:
    """A race and the racers who are shown in it, the leader first."""

    race: Race
    racers: list[Racer]

    @property
    def have_all_finished(self) -> bool:
        return bool(self.racers) and all(racer.finished for racer in self.racers)

    def place_of(self, player: int) -> int | None:
        """A racer's final place, or while the race runs their place so far."""
        for position, racer in enumerate(self.racers, 1):
            if racer.player == player:
                return racer.place or position
        return None


@dataclass(frozen=True, kw_only=True)
class RaceActivity:
    """A running race, with a number that changes at each Join and each tap."""

    race: int
    server: int | None
    channel: int
    changes: int


@dataclass(frozen=True, kw_only=True)
class RaceRecord:
    """How many finished races a player was in, and how many they won."""

    races: int
    wins: int


@dataclass(frozen=True, kw_only=True)
class RacePlace:
    """Where one player came in a race."""

    place: int
    won: bool


@dataclass(eq=False)
class RematchIsOn(Refused):
    """Someone has already started the rematch, which is `race`."""

    race: int


class BadMinutes(Refused):
    """A race must last from a minute to a day."""


class RaceGone(Refused):
    """There is no such race."""


class RaceOver(Refused):
    """It is too late to join."""


class RaceUsed(Refused):
    """The player had their try, and has since deleted their data."""


class NotTheStarter(Refused):
    """Only the race's starter may end it early."""


class StillRacing(Refused):
    """The request must wait until the race is over."""


class DidNotRace(Refused):
    """The player has no game in this race."""
