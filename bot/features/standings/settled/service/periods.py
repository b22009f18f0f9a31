"""Which of a server's periods have yet to be settled."""

from bot.features.daily import store as daily_store
from bot.features.standings import store as standings_store
from bot.features.standings.model import ScoringWindow, Tab, Unit
from bot.features.standings.settled import store
from bot.game.days import Day
from bot.platform import installation
from bot.platform.database.sql import Sql


async def _earliest(db: Sql, server: int) -> list[ScoringWindow]:
    """The first day, week and month that could still be settled.

    Before version 4, a running total was forgotten once its player had played on for a while. So
    an older table from then may lack its winner, and proves nothing.
    """
    upgraded = await installation.last_day_before_version_4(db)
    played = await standings_store.latest_day_played(db, server, by=upgraded) or 0
    whole = [
        ScoringWindow.around(played - 3, Unit.DAY),
        *filter(None, (tab.window(played) for tab in (Tab.LAST_WEEK, Tab.LAST_MONTH))),
    ]
    settled = await store.latest_day(db, server)
    if settled is None:
        return whole
    return [ScoringWindow.around(max(each.first, settled + 1), each.unit) for each in whole]


async def unsettled(db: Sql, server: int) -> list[ScoringWindow]:
    """The next periods to be settled, which all end on one day. Only those with results count."""
    found = set()
    for earliest in await _earliest(db, server):
        firsts = [await standings_store.first_table(db, earliest.table(server))]
        if earliest.unit is Unit.DAY:
            firsts.append(await daily_store.first_unfinished(db, server, earliest.first))
        else:  # a restore may have brought back a title, and none of its games
            firsts.append(await store.first_title(db, earliest.table(server)))
        found |= {ScoringWindow.around(day, earliest.unit) for day in firsts if day is not None}
    ends = min((window.last for window in found), default=None)
    return [window for window in found if window.last == ends]


async def is_whole(db: Sql, server: int, day: Day) -> bool:
    """Whether none of the results of a day that is about to be settled has been forgotten."""
    return all(each.first <= day for each in await _earliest(db, server) if each.unit is Unit.DAY)


async def is_settled(db: Sql, server: int, day: Day) -> bool:
    """Whether nothing that ends by this day is still to be settled."""
    return all(window.last > day for window in await unsettled(db, server))
