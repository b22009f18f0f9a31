"""Who won a week or a month, with unfinished tries as they stand."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import groupby
from typing import TypeAlias

from bot.features.daily import store as daily_store
from bot.features.daily.service.tries import Tries
from bot.features.standings import store
from bot.features.standings.model import PlayerTotal, ScoringWindow, Standing, Total
from bot.features.standings.service.totals import counted
from bot.game.store import servers
from bot.platform.database.sql import Database

# Only this many leaders are considered, since asking whether one has left costs a request.
CONTENDERS = 50

# Asks Discord about a player, and returns something true if they are still on the server.
IsMember: TypeAlias = Callable[[int], Awaitable[object]]


class Champions:
    """Finds the champions of a period on a server."""

    def __init__(self, db: Database, tries: Tries) -> None:
        self._db = db
        self._tries = tries

    async def _leaders(self, server: int, window: ScoringWindow) -> list[PlayerTotal]:
        """The top stored totals, with unfinished tries added to them, the best first."""
        unfinished = defaultdict(list)
        for each in await self._tries.unfinished_results(server, window.first, window.last):
            unfinished[each.result.player].append(each)
        rows = {
            row.player: row for row in await store.page(self._db, server, window, 0, CONTENDERS)
        }
        history = await servers.zone_history(self._db, server)
        for player, open_tries in unfinished.items():
            by_day = {each.result.day: each.result for each in open_tries}
            for result in counted(await daily_store.results_of(self._db, player), history):
                by_day[result.day] = result
            if total := Total.of(list(by_day.values()), window):
                rows[player] = PlayerTotal(player=player, name=open_tries[0].name, total=total)
        return sorted(
            rows.values(), key=lambda row: (-row.total.score, row.total.finished, row.player)
        )

    async def of(self, server: int, window: ScoringWindow, is_member: IsMember) -> list[Standing]:
        """Those tied at the top, of the players who have scored and are still on the server."""
        leaders = (await self._leaders(server, window))[:CONTENDERS]
        for score, tied in groupby(leaders, lambda row: row.total.score):
            if score == 0:
                break
            if present := [row for row in tied if await is_member(row.player)]:
                return [row.standing(rank=1) for row in present]
        return []
