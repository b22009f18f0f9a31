"""Gathering a player's stats from the features that keep them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.engine.scoring import is_winning
from bot.features.daily import store as daily_store
from bot.features.daily.model import DailyResult
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.puzzle.model import PuzzleRecord
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.race import store as race_store
from bot.features.standings.service import Leaderboards
from bot.features.stats import store
from bot.features.stats.look_ahead import LookAheads
from bot.features.stats.model import DayOfGames, NotListedHere, Overview, Results, Span, Subject
from bot.game import days
from bot.game.model import Player
from bot.game.service.games import Games
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform.database.sql import Database


def _results(played: Sequence[DayOfGames], today: days.Day, span: Span) -> Results:
    """All time begins with the first game, but is never shorter than a month."""
    first = today + 1 - (span or Span.MONTH)
    if span is Span.ALL_TIME and played:
        first = min(first, played[0].day)
    last = max(today, played[-1].day) if played else today  # they may play in a zone that is ahead
    within = [each for each in played if each.day >= first]
    return Results(days=range(first, last + 1), played=within, ever_played=bool(played))


def _as_day(daily: DailyResult, cards: int | None) -> DayOfGames:
    return DayOfGames(
        day=daily.day,
        games=1,
        wins=is_winning(daily.score),
        perfect=daily.score == daily.best,
        share=daily.score / daily.best if daily.best else 1,
        cards=cards,
    )


@dataclass
class PlayerStats:
    """Looks up a player's stats, with dates as they are where the viewer is."""

    _db: Database
    _games: Games
    _tries: Tries
    _streaks: Streaks
    _puzzles: Puzzles
    _look_aheads: LookAheads
    _leaderboards: Leaderboards
    _members: Members

    async def subject(self, player: int, viewer: Player, server: int | None) -> Subject:
        """Another player's stats are shown only on a server whose standings list them."""
        if player == viewer.id:
            return Subject(id=player, name=viewer.name, is_viewer=True)
        member = (
            await self._members.of(Player(id=player, name="", server=server)) if server else None
        )
        if member is None or member.name is None or member.is_hidden:
            raise NotListedHere
        return Subject(id=player, name=member.name, is_viewer=False)

    async def overview(self, player: int, viewer: Player) -> Overview:
        totals = await store.mode_totals(self._db, self._games.kinds_in_stats, player)
        unassisted = [each for each in totals if each.games and not each.assisted]
        best_score_game = longest_run_game = None
        if unassisted and player == viewer.id:
            find = partial(store.record_game, self._db, self._games.kinds_in_stats, player)
            best_score_game = await find("score", max(each.best_score for each in unassisted))
            longest_run_game = await find(
                "longest_run", max(each.longest_run for each in unassisted)
            )
        return Overview(
            totals=totals,
            rescues=await store.rescue_counts(self._db, self._games.kinds_in_stats, player),
            streak=await self._streaks.of_player(player, viewer.server),
            puzzles=await self._puzzles.record(player),
            races=await race_store.record(self._db, player),
            honours=await self._leaderboards.honours(player, viewer.server),
            look_ahead=await self._look_aheads.of(player),
            best_score_game=best_score_game,
            longest_run_game=longest_run_game,
        )

    async def zone(self, viewer: Player) -> str:
        return (await servers.load(self._db, viewer.server)).zone

    async def dailies(self, player: int, viewer: Player, span: Span) -> Results:
        tries = await daily_store.results_of(self._db, player)
        cards = await store.daily_cards(self._db, player)
        results = await daily_store.with_best_scores(self._db, tries)
        played = [_as_day(each, cards.get(each.day)) for each in results]
        return _results(played, await self._tries.today(viewer), span)

    async def practice(self, player: int, viewer: Player, span: Span) -> Results:
        zone = await self.zone(viewer)
        played = await store.practice_days(self._db, player, zone)
        results = _results(played, await self._tries.today(viewer), span)
        since = int(days.begins(results.days[0], zone).timestamp()) if span else 0
        return replace(results, unfinished=await store.unfinished_practice(self._db, player, since))

    async def puzzles(self, player: int, viewer: Player, span: Span) -> PuzzleRecord | None:
        if span is Span.ALL_TIME:
            return await self._puzzles.record(player)
        first = await self._tries.today(viewer) + 1 - span
        since = days.begins(first, await self.zone(viewer))
        return await self._puzzles.record(player, since=int(since.timestamp()))
