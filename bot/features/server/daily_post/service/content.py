"""What a server's daily post says. Of a settled day, it says only what was stored."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.pyramid import PLACES
from bot.engine.rules import Mode
from bot.engine.scoring import RUN_POINTS
from bot.features.daily import store as daily_store
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.streaks import Streaks
from bot.features.server.daily_post.model import DailyPost, Finisher, PodiumStep, Yesterday
from bot.features.standings import store as standings_store
from bot.features.standings.division import store as division_store
from bot.features.standings.model import PlayerTotal, ScoringWindow, Unit
from bot.features.standings.settled import store as settled_store
from bot.game.days import Day
from bot.game.ranking import shared_ranks
from bot.platform.database.sql import Database

PODIUM = 3
LISTED = 20


def periods_ending_on(day: Day) -> list[ScoringWindow]:
    """The week and the month of which this is the last day, if any."""
    windows = (ScoringWindow.around(day, unit) for unit in (Unit.WEEK, Unit.MONTH))
    return [window for window in windows if window.last == day]


def _podium(rows: Sequence[PlayerTotal]) -> list[PodiumStep]:
    """The steps for a table's top ranks. A score of 0 has none."""
    steps = []
    rank = 1
    for score, group in groupby(rows, lambda row: row.total.score):
        tied = list(group)
        if score:
            names = [row.name for row in tied]
            perfect = bool(tied[0].total.perfect)
            steps.append(PodiumStep(rank=rank, score=score, perfect=perfect, names=names))
        rank += len(tied)
    return steps


class PostContents:
    """Gathers a date's results, and those of the date before."""

    def __init__(self, *, db: Database, deals: DailyDeals, streaks: Streaks) -> None:
        self._db = db
        self._deals = deals
        self._streaks = streaks

    async def yesterday(self, server: int, day: Day) -> Yesterday | None:
        """None until the day is settled, and if there is nothing to say of it."""
        settled = await settled_store.find_day(self._db, server, day)
        if settled is None or not settled.has_table:
            return None
        table = ScoringWindow.around(day, Unit.DAY).table(server)
        against_best_loss = await standings_store.counts(self._db, table, RUN_POINTS[PLACES - 1])
        titles = [
            title
            for period in periods_ending_on(day)
            if (title := await settled_store.title_of(self._db, period.table(server)))
        ]
        if not (against_best_loss.total or titles):
            return None
        week = ScoringWindow.around(day, Unit.WEEK)
        in_form = None
        had_divisions = False
        if day == week.last:
            in_form = await settled_store.in_form(self._db, week.table(server))
            had_divisions = await division_store.has_ended(self._db, server, week.first)
        return Yesterday(
            day=day,
            podium=_podium(await standings_store.top_ranks(self._db, table, PODIUM)),
            players=against_best_loss.total,
            winners=against_best_loss.above,
            streak=settled.streak,
            titles=titles,
            in_form=in_form,
            division_week=week.first if had_divisions else None,
        )

    async def post(self, server: int, day: Day, language: str) -> DailyPost:
        """The post of that date, as it stands now."""
        table = ScoringWindow.around(day, Unit.DAY).table(server)
        is_forgotten = await settled_store.is_forgotten(self._db, server, day)
        rows = [] if is_forgotten else await standings_store.page(self._db, table, 0, LISTED)
        cleared = await daily_store.who_cleared(self._db, day, [row.player for row in rows])
        leaders = []
        for row, rank in zip(rows, shared_ranks([row.total.score for row in rows]), strict=True):
            streak = await self._streaks.of_player(row.player, server, on=day)
            leaders.append(
                Finisher(
                    standing=row.standing(rank),
                    streak=streak.current,
                    cleared=row.player in cleared,
                )
            )
        return DailyPost(
            day=day,
            is_face_down=await self._deals.mode_of(day) is Mode.FACE_DOWN,
            yesterday=await self.yesterday(server, day - 1),
            leaders=leaders,
            finishers=(await standings_store.counts(self._db, table)).total,
            language=language,
            is_forgotten=is_forgotten,
        )
