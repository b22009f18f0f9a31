"""What an admin may see of a member's tries."""

from bot.features.admin.model import InspectedTry
from bot.features.daily import store as daily_store
from bot.features.standings.service.totals import counted
from bot.game.ids import seconds_of
from bot.game.store import servers
from bot.platform.database.sql import Database

INSPECTED_TRIES = 10


class Inspections:
    """Looks up when a member's tries began and how long they took."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def latest_tries(self, server: int, player: int) -> list[InspectedTry]:
        """A member's latest tries that count here unless they are hidden, the newest first."""
        if (await servers.membership(self._db, server, player)).name is None:
            return []
        history = await servers.zone_history(self._db, server)
        tries = counted(await daily_store.results_of(self._db, player), history)[-INSPECTED_TRIES:]
        results = await daily_store.with_best_scores(self._db, tries)
        inspected = []
        for tried, result in zip(tries, results, strict=True):
            began_at = tried.began_at or await daily_store.dealt_at(self._db, player, tried.day)
            seconds = max(seconds_of(tried.finished) - began_at, 0) if tried.finished else None
            inspected.append(InspectedTry(result=result, began_at=began_at, seconds=seconds))
        return inspected[::-1]
