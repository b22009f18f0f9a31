"""What a server's daily post says."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.engine.rules import Mode
from bot.engine.scoring import is_winning
from bot.features.daily import store as daily_store
from bot.features.daily.model import MemberResult
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.streaks import Streaks
from bot.features.daily.service.tries import Tries
from bot.features.server.daily_post.model import DailyPost, Finisher, PodiumStep, Yesterday
from bot.features.standings import store as standings_store
from bot.features.standings.division import store as division_store
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.service.champions import Champions, IsMember
from bot.game.days import Day
from bot.game.ranking import shared_ranks
from bot.game.store import servers
from bot.platform.database.sql import Database

PODIUM = 3
LISTED = 8


def periods_ending_on(day: Day) -> list[ScoringWindow]:
    """The week and the month of which this is the last day, if any."""
    windows = (ScoringWindow.around(day, unit) for unit in (Unit.WEEK, Unit.MONTH))
    return [window for window in windows if window.last == day]


def _podium(results: Sequence[MemberResult]) -> list[PodiumStep]:
    """The top ranks of results that are in order, the best first. A score of 0 has none."""
    steps = []
    rank = 1
    for score, group in groupby(results, lambda each: each.result.score):
        if rank > PODIUM or score == 0:
            break
        tied = list(group)
        names = [each.name for each in tied]
        steps.append(
            PodiumStep(rank=rank, score=score, perfect=tied[0].result.perfect, names=names)
        )
        rank += len(tied)
    return steps


def _commonest_losing_move(results: Sequence[MemberResult]) -> int | None:
    """The move at which most games were lost, and the earliest if several tie."""
    losses = Counter(each.result.fatal_move for each in results if each.result.fatal_move)
    return min(losses, key=lambda move: (-losses[move], move), default=None)


class PostContents:
    """Gathers a date's results, and those of the date before."""

    def __init__(
        self,
        *,
        db: Database,
        deals: DailyDeals,
        tries: Tries,
        streaks: Streaks,
        champions: Champions,
    ) -> None:
        self._db = db
        self._deals = deals
        self._tries = tries
        self._streaks = streaks
        self._champions = champions

    async def yesterday(self, server: int, day: Day, is_member: IsMember) -> Yesterday | None:
        """A day's results as they stand now, or None if there is nothing to say."""
        results = await self._tries.results(server, day)
        champions = {
            period.unit: await self._champions.of(server, period, is_member)
            for period in periods_ending_on(day)
        }
        if not results and not any(champions.values()):
            return None
        daily = await daily_store.load(self._db, day)
        is_face_down = daily is not None and daily.mode is Mode.FACE_DOWN
        week = ScoringWindow.around(day, Unit.WEEK)
        in_form = None
        had_divisions = False
        if day == week.last:
            in_form = await self._champions.in_form(server, week, champions[Unit.WEEK], is_member)
            had_divisions = await division_store.had_divisions(self._db, server, week.first)
        return Yesterday(
            day=day,
            podium=_podium(results),
            players=len(results),
            winners=sum(is_winning(each.result.score) for each in results),
            streak=await self._streaks.of_server(await servers.load(self._db, server), day),
            # Face down, the move after which a game could not be won is often just bad luck.
            worst_move=None if is_face_down else _commonest_losing_move(results),
            week=champions.get(Unit.WEEK, []),
            month=champions.get(Unit.MONTH, []),
            in_form=in_form,
            division_week=week.first if had_divisions else None,
        )

    async def post(self, server: int, day: Day, is_member: IsMember, language: str) -> DailyPost:
        """The post of that date, as it stands now."""
        window = ScoringWindow.around(day, Unit.DAY)
        rows = await standings_store.page(self._db, window.table(server), 0, LISTED)
        leaders = []
        for row, rank in zip(rows, shared_ranks([row.total.score for row in rows]), strict=True):
            streak = await self._streaks.of_player(row.player, server, on=day)
            rescues = await daily_store.public_rescues(self._db, row.player, day)
            leaders.append(
                Finisher(standing=row.standing(rank), streak=streak.current, rescues=rescues)
            )
        return DailyPost(
            day=day,
            is_face_down=await self._deals.mode_of(day) is Mode.FACE_DOWN,
            yesterday=await self.yesterday(server, day - 1, is_member),
            leaders=leaders,
            finishers=(await standings_store.counts(self._db, window.table(server))).total,
            language=language,
        )
