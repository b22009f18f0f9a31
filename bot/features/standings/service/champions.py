"""Who won a week or a month, with unfinished tries as they stand."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import groupby

from bot.features.daily import store as dailies
from bot.features.daily.service.tries import Tries
from bot.features.standings import store
from bot.features.standings.model import ScoringWindow, Standing, Total
from bot.features.standings.service.totals import counted
from bot.game.store import servers
from bot.platform.database.sql import Database

# Each may cost a request to Discord, to ask whether they are still there.
CONTENDERS = 50


class Champions:
    def __init__(self, db: Database, tries: Tries) -> None:
        self._db, self._tries = db, tries

    async def _leaders(self, server: int, window: ScoringWindow) -> list[store.Listed]:
        unfinished, names = defaultdict(list), {}
        for name, score in await self._tries.as_they_stand(server, window.first, window.last):
            unfinished[score.player].append(score)
            names[score.player] = name
        rows = {r.player: r for r in await store.page(self._db, server, window, 0, CONTENDERS)}
        history = await servers.zone_history(self._db, server)
        for player, open_tries in unfinished.items():
            ended = counted(await dailies.scores_of(self._db, player), history)
            by_day = {score.day: score for score in (*open_tries, *ended)}
            if total := Total.of(list(by_day.values()), window):
                rows[player] = store.Listed(player, names[player], total)
        return sorted(rows.values(), key=lambda r: (-r.total.score, r.total.finished, r.player))

    async def of(
        self, server: int, window: ScoringWindow, is_there: Callable[[int], Awaitable[object]]
    ) -> list[Standing]:
        """Those level at the top, of the players who are still on the server and have scored."""
        leaders = (await self._leaders(server, window))[:CONTENDERS]
        for score, level in groupby(leaders, lambda row: row.total.score):
            present = [row for row in level if score and await is_there(row.player)]
            if present:
                return [Standing(1, p, name, score, total.perfect) for p, name, total in present]
        return []
