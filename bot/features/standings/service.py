import math
from collections.abc import Sequence

from bot.features.daily import store as dailies
from bot.features.daily.model import day_of
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.standings import store
from bot.features.standings.model import Leaderboard, ScoringWindow, Stats, Tab, Unit, totalled
from bot.game.kinds import STATS, Kind
from bot.game.model import Game, Player
from bot.game.service.endings import Ending
from bot.game.store import servers
from bot.platform.database.sql import Database, Sql

PAGE = 10
PICTURED_WEEKS = 5


async def update_totals(tx: Sql, ending: Ending) -> None:
    for window in totalled(day_of(ending.game)):
        await store.retotal(tx, ending.game.player, window)


async def retract_totals(tx: Sql, game: Game) -> None:
    for window in totalled(day_of(game)):
        await store.clear_total(tx, game.player, window)
        await store.retotal(tx, game.player, window)


class Standings:
    def __init__(self, db: Database, kinds: Sequence[Kind], tries: Tries, streaks: Streaks) -> None:
        self._db, self._tries, self._streaks = db, tries, streaks
        self._counted = [kind for kind in kinds if STATS in kind.counts_for]

    async def leaderboard(self, player: Player, tab: Tab, page: int = 0) -> Leaderboard:
        window = tab.window(await self._tries.today(player))
        if player.server is None:
            own, players = await store.among_everyone(self._db, window, player.id)
            return Leaderboard(tab, window, players, own)
        await servers.join(self._db, player)
        rows, own, players = await store.page(
            self._db, player.server, window, player.id, page * PAGE, PAGE
        )
        if page and not rows:  # the board shrank, or a new day began
            return await self.leaderboard(player, tab)
        hidden = own is None and player.id in await servers.hidden(self._db, player.server)
        pages = max(1, math.ceil(players / PAGE))
        return Leaderboard(tab, window, players, own, tuple(rows), page, pages, hidden)

    async def stats(self, viewer: Player, player: int) -> Stats:
        today = await self._tries.today(viewer)
        first = ScoringWindow.around(today, Unit.WEEK).first - 7 * (PICTURED_WEEKS - 1)
        return Stats(
            await store.mode_totals(self._db, self._counted, player),
            await self._streaks.of_player(player, viewer.server),
            first,
            today,
            await dailies.tries_since(self._db, player, first),
        )
