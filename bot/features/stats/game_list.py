"""The list of a player's finished games."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import IntEnum
from itertools import groupby

from bot.engine.rules import Mode
from bot.features import challenge
from bot.features.daily import model as dailies
from bot.features.race import model as races
from bot.features.race import store as race_store
from bot.game import days
from bot.game.days import Day, date_of
from bot.game.kinds import PRACTICE, Kind
from bot.game.model import Game, Outcome, Player
from bot.game.progress import cards_cleared
from bot.game.store import games as game_store
from bot.game.store import servers
from bot.game.views.board_parts import numbered_deal
from bot.game.views.terms import MODES, join_labels
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Sql
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button, Control, Menu, Message, embed
from bot.text.formats import short_date
from bot.text.language import N_, _, pgettext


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
    race: races.RacePlace | None = None


@dataclass(frozen=True, kw_only=True)
class GamePage:
    """One page of a list, the newest game first."""

    filter: GameFilter
    games: list[ListedGame]
    today: Day
    has_newer: bool
    has_older: bool


_MODES = {GameFilter.FACE_UP: {Mode.FACE_UP}, GameFilter.FACE_DOWN: {Mode.FACE_DOWN}}
OUTCOMES = {GameFilter.WON: {Outcome.WON}, GameFilter.LOST: set(Outcome) - {Outcome.WON}}


def _quoted(values: Iterable[str]) -> str:
    return ", ".join(f"'{value}'" for value in sorted(values))


async def finished(
    db: Sql,
    kinds: Sequence[Kind],
    player: int,
    wanted: GameFilter,
    *,
    beyond: int | None,
    newer: bool,
    most: int,
) -> list[Game]:
    """The games that are next older than the id `beyond`, or next newer. The nearest is first."""
    comparison, order = (">", "id") if newer else ("<", "id DESC")
    further = "" if beyond is None else f"AND id {comparison} {beyond:d}"
    # Every mode and outcome is listed, even if all are wanted. SQLite then reads only the nearest
    # few games of each combination from the index, however many the filter passes over.
    theirs = f"""player = $1 {further} AND {game_store.kind_among(kinds)}
        AND mode IN ({_quoted(_MODES.get(wanted, Mode))})"""
    by_place = wanted in OUTCOMES  # a race is won on score, whoever clears its pyramid
    nearest = f"""SELECT id FROM (SELECT id FROM games WHERE {theirs} AND outcome IS NOT NULL
        AND outcome IN ({_quoted(OUTCOMES.get(wanted, Outcome))})
        {f"AND NOT {game_store.kind_among([races.RACE_TRY])}" if by_place else ""}
        ORDER BY {order} LIMIT $2) AS ended"""
    if by_place:
        nearest += f""" UNION SELECT id FROM (SELECT id FROM (
            SELECT game AS id FROM racers WHERE player = $1 AND place IS NOT NULL
            AND won = {wanted is GameFilter.WON:d}
        ) AS raced WHERE TRUE {further} ORDER BY {order} LIMIT $2) AS placed"""
    if wanted is not GameFilter.WON:
        nearest += f""" UNION SELECT id FROM (SELECT id FROM games WHERE {theirs}
            AND first_score IS NOT NULL ORDER BY {order} LIMIT $2) AS undone"""
    sql = f"{game_store.GAMES.select_sql} WHERE id IN ({nearest}) ORDER BY {order} LIMIT $2"
    by_name = {kind.name: kind for kind in kinds}
    rows = await db.read_heavy(sql, player, most)
    return [game_store.from_row(by_name, row) for row in rows]


GAMES_ON_A_PAGE = 8
LISTED_UNDER = {
    PRACTICE: GameFilter.PRACTICE,
    dailies.RANKED: GameFilter.DAILIES,
    dailies.REPLAY: GameFilter.DAILIES,
    challenge.CHALLENGE_TRY: GameFilter.CHALLENGES,
    races.RACE_TRY: GameFilter.RACES,
}


@dataclass
class GameList:
    """Lists the games that count for a player's stats."""

    _db: Database
    _clock: Clock

    def _listed(self, game: Game, zone: str) -> ListedGame:
        return ListedGame(
            id=game.id,
            listed_under=LISTED_UNDER[game.kind],
            deal=game.deal if game.shows_number(self._clock()) else None,
            daily=game.day,
            is_replay=game.day is not None and dailies.TRIES not in game.kind.counts_for,
            played_on=days.today(datetime.fromtimestamp(game.dealt_at, UTC), zone),
            mode=game.mode,
            score=game.score or 0,
            outcome=game.outcome,
            perfect=game.score == game.best,
            cards=cards_cleared(game.moves),
            assisted=game.assisted,
            offers_second_chance=game.offers_second_chance,
        )

    def _endings(self, game: Game, wanted: GameFilter, zone: str) -> Iterator[ListedGame]:
        """A game's ending, and before that any loss that was undone."""
        listed = self._listed(game, zone)
        is_race = listed.listed_under is GameFilter.RACES  # which is listed by its place
        if is_race or game.outcome in OUTCOMES.get(wanted, set(Outcome)):
            yield listed
        if game.first_score is not None and wanted is not GameFilter.WON:
            yield replace(
                listed,
                score=game.first_score,
                outcome=None,
                perfect=game.first_score == game.best,
                assisted=False,
                offers_second_chance=False,
            )

    async def page(
        self, player: Player, wanted: GameFilter, beyond: int | None = None, *, newer: bool = False
    ) -> GamePage:
        """The page that is older than the game `beyond`, or newer. Without that, the newest."""
        kinds = [kind for kind, listed in LISTED_UNDER.items() if listed is wanted]
        found = await finished(
            self._db,
            kinds or list(LISTED_UNDER),
            player.id,
            wanted,
            beyond=beyond,
            newer=newer,
            most=GAMES_ON_A_PAGE + 1,
        )
        has_more = len(found) > GAMES_ON_A_PAGE
        if beyond is not None and (not found or (newer and not has_more)):
            return await self.page(player, wanted)
        games = sorted(found[:GAMES_ON_A_PAGE], key=lambda game: -game.id)
        zone = (await servers.load(self._db, player.server)).zone
        places = await race_store.places_of(self._db, player.id, [game.id for game in games])
        return GamePage(
            filter=wanted,
            games=[
                replace(listed, race=places.get(game.id))
                for game in games
                for listed in self._endings(game, wanted, zone)
            ],
            today=days.today(self._clock(), zone),
            has_newer=beyond is not None,
            has_older=newer or has_more,
        )


GAMES = Action("games", private_reply=True)
CHOOSE_FILTER = Action("gamefilter")  # a menu
CHOOSE_GAME = Action("pickgame")  # a menu
OLDER = Action("older", "filter", "game")
NEWER = Action("newer", "filter", "game")

RECORD = Action("record", "game", "which button", private_reply=True)  # its review, from the stats


_MOST_DIGITS = 7
_ENDINGS = {
    Outcome.WON: N_("won, {score}"),
    Outcome.LOST: N_("lost, {score}"),
    Outcome.GAVE_UP: N_("gave up, {score}"),
    Outcome.CLOSED: N_("unfinished, {score}"),
    None: N_("undone, {score}"),
}
_FILTERS = {
    GameFilter.ALL: N_("All games"),
    GameFilter.PRACTICE: N_("Practice"),
    GameFilter.DAILIES: N_("Dailies"),
    GameFilter.CHALLENGES: N_("Challenges"),
    GameFilter.RACES: N_("Races"),
    GameFilter.FACE_UP: MODES[Mode.FACE_UP],
    GameFilter.FACE_DOWN: MODES[Mode.FACE_DOWN],
    GameFilter.WON: N_("Wins"),
    GameFilter.LOST: N_("Losses"),
}


def games_button() -> Button:
    return Button(_("Games"), GAMES())


def _name(game: ListedGame) -> str:
    if game.daily is not None:
        name = _("Daily #{number}", number=game.daily)
        return join_labels(name, game.is_replay and _("unranked"))
    if game.race:
        return _("Race won") if game.race.won else _("Race, #{place}", place=game.race.place)
    if game.listed_under is GameFilter.RACES:
        return _("Race")
    if game.listed_under is GameFilter.CHALLENGES:
        return pgettext("a game, in a list of games", "Challenge")
    if game.deal is None:
        return numbered_deal(None)
    number = str(game.deal)
    if len(number) > _MOST_DIGITS:  # the line would wrap; its review has the whole number
        number = f"{number[: _MOST_DIGITS - 1]}…"
    return _("Deal #{number}", number=number)


def _result(game: ListedGame) -> str:
    if game.listed_under is GameFilter.RACES:  # a race is won on score, whoever clears its pyramid
        return _("{cards} of 28, {score}", cards=game.cards, score=game.score)
    if game.perfect and game.outcome is not Outcome.WON:  # the deal could not be won
        return _("best possible, {score}", score=game.score)
    return _(_ENDINGS[game.outcome], score=game.score)


def _line(game: ListedGame) -> str:
    marks = " ⭐" * game.perfect + " 💡" * game.assisted + " ✋" * game.offers_second_chance
    return join_labels(_name(game), _result(game)) + marks


def _option(game: ListedGame, today: Day) -> str:
    is_face_down = game.mode is Mode.FACE_DOWN
    date = short_date(date_of(game.played_on), date_of(today))
    line = join_labels(_name(game), _result(game), is_face_down and _("face down"), date)
    return line + " ✋" * game.offers_second_chance


def _controls(page: GamePage) -> list[list[Control]]:
    filters = {str(each.value): _(label) for each, label in _FILTERS.items()}
    chosen = str(page.filter.value)
    rows: list[list[Control]] = [[Menu(custom_id=CHOOSE_FILTER(), options=filters, chosen=chosen)]]
    if not page.games:
        return rows
    games: dict[str, str] = {}
    for game in page.games:  # an undone loss leads to its game as that now is
        games.setdefault(str(game.id), _option(game, page.today))
    rows.append(
        [Menu(custom_id=CHOOSE_GAME(), options=games, chosen="", prompt=_("Review a game"))]
    )
    if page.has_newer or page.has_older:
        newer = NEWER(page.filter, page.games[0].id)
        older = OLDER(page.filter, page.games[-1].id)
        rows.append(
            [
                Button(_("Previous"), newer, enabled=page.has_newer),
                Button(_("Next"), older, enabled=page.has_older),
            ]
        )
    return rows


def game_list(page: GamePage) -> Message:
    lines = [_("*Game · result, points*")] if page.games else []
    for day, games in groupby(page.games, lambda game: game.played_on):
        lines += [f"**{short_date(date_of(day), date_of(page.today))}**", *map(_line, games)]
    listing = embed(_("Your games"), lines or [_("*No such games yet.*")])
    legend = join_labels(
        any(game.perfect for game in page.games) and _("⭐ perfect game"),
        any(game.assisted for game in page.games) and "💡 " + _("assisted"),
        any(game.offers_second_chance for game in page.games) and "✋ " + _("Second chance"),
    )
    return Message(embed=listing.set_footer(text=legend or None), rows=_controls(page))
