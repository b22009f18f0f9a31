"""Placing a player who joins a week's divisions after it has begun."""

from statistics import mean

from bot.features.daily import store as daily_store
from bot.features.standings.division import store
from bot.features.standings.division.model import DivisionWeek
from bot.features.standings.model import BEST_OF_WEEK
from bot.game.days import Day
from bot.game.model import Player
from bot.game.service.endings import Ending
from bot.platform.database.sql import Sql


async def _tier_for(tx: Sql, week: DivisionWeek, player: int) -> int:
    """The tier that they last earned, or else the one that suits their results, or the lowest."""
    if earlier := await store.latest_entry(tx, week.server, player, week.week):
        return min(earlier.earned_tier, week.tiers - 1)
    latest = (await daily_store.results_of(tx, player))[-7:]
    best = sorted((result.score for result in latest), reverse=True)[:BEST_OF_WEEK]
    if not best:
        return 0
    likely_total = mean(best) * BEST_OF_WEEK
    typical = await store.typical_totals(tx, week)
    return min(sorted(typical), key=lambda tier: abs(typical[tier] - likely_total), default=0)


async def enter_where_due(tx: Sql, player: int) -> None:
    """Give a player a division on each server whose week they have begun. `tx` holds their lock."""
    for week in await store.weeks_to_enter(tx, player):
        await store.enter(tx, week, await _tier_for(tx, week, player), player)


async def after_beginning(tx: Sql, player: Player, _: Day) -> None:
    await enter_where_due(tx, player.id)


async def after_ending(tx: Sql, ending: Ending) -> None:
    """This places a player whose try began at the very moment of the regrouping."""
    await enter_where_due(tx, ending.game.player)
