"""Which servers are owed yesterday's recap, and what it says."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.scoring import is_winning
from bot.service import calendar
from bot.service.calendar import Clock, Day
from bot.service.streaks import Streaks
from bot.store import servers, standings
from bot.store.database import Database
from bot.store.servers import Server

PODIUM = 3


class Due(NamedTuple):
    server: Server
    day: Day


class Step(NamedTuple):
    """One step of the podium, which ties share."""

    rank: int
    score: int
    perfect: bool
    names: list[str]


class Recap(NamedTuple):
    day: Day
    podium: list[Step]
    players: int
    winners: int
    streak: int
    worst_move: int | None  # at which most games were lost; the earliest of a tie


class Recaps:
    def __init__(self, db: Database, clock: Clock, streaks: Streaks) -> None:
        self._db, self._clock, self._streaks = db, clock, streaks

    async def due(self) -> list[Due]:
        """Only ever yesterday's, so a long outage ends in one post and not a flood."""
        now, due = self._clock(), []
        for zone in await servers.recap_zones(self._db):
            day, hour = calendar.today(now, zone) - 1, now.astimezone(ZoneInfo(zone)).hour
            due += [Due(s, day) for s in await servers.recaps_due(self._db, zone, day, hour)]
        return due

    async def claim(self, due: Due) -> Recap | None:
        """None if nobody played, or another process has it.

        The claim comes before the post: a crash between them loses a recap, never repeats one.
        """
        recap = await self._compose(due)
        server = due.server
        claimed = await servers.move_recap_day(self._db, server.server, server.recap_day, due.day)
        return recap if claimed else None

    async def settle(self, due: Due, problem: str | None, *, retry: bool = False) -> None:
        server = due.server
        if retry:
            await servers.move_recap_day(self._db, server.server, due.day, server.recap_day)
        if problem != server.recap_problem:
            await servers.set_recap_problem(self._db, server.server, problem)

    async def _compose(self, due: Due) -> Recap | None:
        results = await standings.results(self._db, due.server.server, due.day)
        if not results:
            return None
        podium, rank = [], 1
        for (score, perfect), tied in groupby(results, lambda r: (r.score, r.perfect)):
            if rank > PODIUM:
                break
            podium.append(Step(rank, score, bool(perfect), [result.name for result in tied]))
            rank += len(podium[-1].names)
        fatal_moves = Counter(sorted(r.fatal_move for r in results if r.fatal_move))
        return Recap(
            due.day,
            podium,
            len(results),
            sum(is_winning(result.score) for result in results),
            await self._streaks.of_server(due.server, due.day),
            max(fatal_moves, key=fatal_moves.__getitem__, default=None),
        )
