"""One player's past: their stats, and what an admin may see of their tries."""

from collections.abc import Sequence

from bot.features.daily import store as dailies
from bot.features.daily.model import Score
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.race import store as races
from bot.features.standings import store
from bot.features.standings.model import Inspected, Played, Stats
from bot.features.standings.service.totals import counted
from bot.game.kinds import STATS, Kind
from bot.game.model import Player
from bot.game.service.serials import seconds_of
from bot.game.store import servers
from bot.platform.database.sql import Database

PLOTTED_DAYS = 30
INSPECTED_TRIES = 10


class Records:
    def __init__(
        self, db: Database, kinds: Sequence[Kind], tries: Tries, streaks: Streaks, puzzles: Puzzles
    ) -> None:
        self._db, self._tries, self._streaks, self._puzzles = db, tries, streaks, puzzles
        self._counted = [kind for kind in kinds if STATS in kind.counts_for]

    async def _played(self, scores: Sequence[Score]) -> list[Played]:
        bests = await dailies.bests(self._db, scores[0].day) if scores else {}
        return [Played(each.day, each.score, bests.get(each.day, each.score)) for each in scores]

    async def stats(self, viewer: Player, player: int) -> Stats:
        today = await self._tries.today(viewer)
        days = range(today - PLOTTED_DAYS + 1, today + 1)
        scores = [each for each in await dailies.scores_of(self._db, player) if each.day in days]
        return Stats(
            await store.mode_totals(self._db, self._counted, player),
            await self._streaks.of_player(player, viewer.server),
            days,
            await self._played(scores),
            await self._puzzles.record(player),
            await races.record(self._db, player),
        )

    async def inspect(self, server: int, player: int) -> list[Inspected]:
        """The latest first, and only those that count in this server's standings."""
        history = (await servers.where_shown(self._db, player)).get(server)
        scores = counted(await dailies.scores_of(self._db, player), history) if history else []
        scores, found = scores[-INSPECTED_TRIES:], []
        for score, played in zip(scores, await self._played(scores), strict=True):
            began_at = score.began_at or await store.dealt_at(self._db, player, score.day)
            took = max(seconds_of(score.finished) - began_at, 0) if score.finished else None
            found.append(Inspected(played, began_at, took))
        return found[::-1]
