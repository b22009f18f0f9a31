"""Who won a week or a month, and who was in form, with unfinished tries as they stand."""

from bisect import insort
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from itertools import groupby
from typing import TypeAlias

from bot.features.daily import store as daily_store
from bot.features.daily.service.tries import Tries
from bot.features.standings import store
from bot.features.standings.model import InForm, PlayerTotal, ScoringWindow, Standing, Title, Total
from bot.features.standings.service.totals import counted
from bot.game.store import servers
from bot.platform.database.sql import Database

# Only this many leaders are considered, since asking whether one has left costs a request.
CONTENDERS = 50
FORM_WEEKS = 8
# A week with more players than this names nobody as in form, since that reads all of their weeks.
MOST_FOR_FORM = 500

# Asks Discord about a player, and returns something true if they are still on the server.
IsMember: TypeAlias = Callable[[int], Awaitable[object]]


class Champions:
    """Finds the champions of a period on a server."""

    def __init__(self, db: Database, tries: Tries) -> None:
        self._db = db
        self._tries = tries

    async def with_unfinished(
        self, server: int, window: ScoringWindow, stored: Iterable[PlayerTotal]
    ) -> list[PlayerTotal]:
        """A table's stored rows with its unfinished tries added as they stand, still in order."""
        unfinished = defaultdict(list)
        for each in await self._tries.unfinished_results(server, window.first, window.last):
            unfinished[each.result.player].append(each)
        rows = [row for row in stored if row.player not in unfinished]
        history = await servers.zone_history(self._db, server)
        for player, open_tries in unfinished.items():
            by_day = {each.result.day: each.result for each in open_tries}
            for result in counted(await daily_store.results_of(self._db, player), history):
                by_day[result.day] = result
            if total := Total.of(list(by_day.values()), window):
                row = PlayerTotal(player=player, name=open_tries[0].name, total=total)
                insort(rows, row, key=PlayerTotal.sort_key)
        return rows

    async def _leaders(self, server: int, window: ScoringWindow, most: int) -> list[PlayerTotal]:
        stored = await store.page(self._db, window.table(server), 0, most)
        return (await self.with_unfinished(server, window, stored))[:most]

    async def title(self, server: int, window: ScoringWindow, is_member: IsMember) -> Title:
        """It goes to those tied at the top, of the players who have scored and not left."""
        leaders = await self._leaders(server, window, CONTENDERS)
        leader_has_left = False
        for score, tied in groupby(leaders, lambda row: row.total.score):
            if score == 0:
                break
            if present := [row.standing(rank=1) for row in tied if await is_member(row.player)]:
                return Title(champions=present, leader_has_left=leader_has_left)
            leader_has_left = True
        return Title(champions=[], leader_has_left=leader_has_left)

    async def of(self, server: int, window: ScoringWindow, is_member: IsMember) -> list[Standing]:
        return (await self.title(server, window, is_member)).champions

    async def in_form(
        self, server: int, week: ScoringWindow, champions: Sequence[Standing], is_member: IsMember
    ) -> InForm | None:
        """Whose week stands highest against their own best recent one, leaving out the champions.

        Last week's total or a mean, in place of the best, could be lowered by losing on purpose.
        """
        everyone = await self._leaders(server, week, MOST_FOR_FORM + 1)
        titled = {champion.player for champion in champions}
        others = [row for row in everyone if row.player not in titled and row.total.score]
        if not others or len(everyone) > MOST_FOR_FORM:
            return None
        earlier = range(week.first - 7 * FORM_WEEKS, week.first)
        players = [row.player for row in others]
        best = await daily_store.best_weeks(self._db, players, earlier, week.best_of)
        judged = [row for row in others if best.get(row.player)]
        judged.sort(key=lambda row: -row.total.score / best[row.player])
        for row in judged[:CONTENDERS]:
            if await is_member(row.player):
                return InForm(name=row.name, total=row.total.score, earlier_best=best[row.player])
        return None
