"""Paging through a player's own finished games."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from bot.features.challenge import model as challenges
from bot.features.daily import model as dailies
from bot.features.daily.model import TRIES
from bot.features.race import model as races
from bot.features.race import store as race_store
from bot.features.stats.game_list import store
from bot.features.stats.game_list.model import GameFilter, GamePage, ListedGame
from bot.game import days
from bot.game.kinds import PRACTICE
from bot.game.model import Game, Outcome, Player
from bot.game.progress import cards_cleared
from bot.game.store import servers
from bot.platform.clock import Clock
from bot.platform.database.sql import Database

GAMES_ON_A_PAGE = 8
LISTED_UNDER = {
    PRACTICE: GameFilter.PRACTICE,
    dailies.RANKED: GameFilter.DAILIES,
    dailies.REPLAY: GameFilter.DAILIES,
    challenges.CHALLENGE_TRY: GameFilter.CHALLENGES,
    races.RACE_TRY: GameFilter.RACES,
}


class GameList:
    """Lists the games that count for a player's stats."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    def _listed(self, game: Game, zone: str) -> ListedGame:
        return ListedGame(
            id=game.id,
            listed_under=LISTED_UNDER[game.kind],
            deal=game.deal if game.shows_number(self._clock()) else None,
            daily=game.day,
            is_replay=game.day is not None and TRIES not in game.kind.counts_for,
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
        if is_race or game.outcome in store.OUTCOMES.get(wanted, set(Outcome)):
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
        found = await store.finished(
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
