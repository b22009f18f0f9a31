"""Results put straight into the store, for when playing them would take too long."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from bot.config.model import Config
from bot.engine.grading import Difficulty, best_score
from bot.engine.rules import Mode
from bot.features.daily import store as daily_store
from bot.features.daily.model import RANKED
from bot.features.daily.service.deals import DailyDeals
from bot.features.daily.service.tries import result_of
from bot.features.puzzle import store as puzzle_store
from bot.features.puzzle.model import Rating
from bot.features.race.model import POOL_SIZES
from bot.features.standings import totals
from bot.game import days, deal_pool
from bot.game.deal_lists import DealList
from bot.game.deal_pool import DealPool
from bot.game.ids import IdGenerator
from bot.game.model import Outcome, SecretDeal
from bot.game.store import games as game_store
from bot.game.store import servers
from tests.support.clock import START
from tests.support.lines import NORMAL_FACE_UP, TELLING_DEALS
from tests.support.players import plain_deal

_IDS = IdGenerator(lambda: START)
LISTED = {
    "listed_at": None,
    "checked_at": 0,
    "has_left": False,
    "used_at": None,
}  # the rest of a member's row


async def add_result(db, who, day, score, perfect=False, finished=None):
    async with db.transaction() as tx:
        await servers.enrol(tx, who, None)
        await daily_store.TRIES.insert(
            tx,
            day=day,
            player=who.id,
            game=0,
            score=score,
            perfect=perfect,
            began_at=None,
            finished=finished,
        )
        await totals.refresh(tx, who.id)


async def add_try(db, who, daily, line):
    """A finished try with its game, as if it had been played."""
    game = replace(daily.game(who.id, RANKED), id=_IDS.next(), moves=line)
    end = game.position()
    outcome = Outcome.WON if end.won else Outcome.LOST if end.over else Outcome.GAVE_UP
    game = replace(game, outcome=outcome, score=end.score, longest_run=end.longest_run)
    async with db.transaction() as tx:
        await servers.enrol(tx, who, None)
        await game_store.add(tx, game)
        await daily_store.add_try(tx, daily, game)
        await daily_store.finish_try(tx, result_of(game, end))
        await totals.refresh(tx, who.id)
    return game


async def add_member(db, who):
    """As if they had always been on that server."""
    async with db.transaction() as tx:
        await servers.enrol(tx, who, None)
        await totals.refresh(tx, who.id)


async def set_rating(db, who, points, deviation=70.0):
    async with db.transaction() as tx:
        await puzzle_store.save_rating(tx, who.id, Rating(points=points, deviation=deviation))
        await totals.after_rating(tx, who.id)


async def insert_many(db, table, rows):
    async with db.transaction(long_running=True) as tx:
        await tx.write_many(table.insert_sql, [table.values(row) for row in rows])


async def add_deals_for_today(db):
    """The deals that a real process would search for as it starts."""
    today = days.today(datetime.now(UTC), "UTC")
    for day in range(today - 2, today + 3):
        await plain_deal(db, day, TELLING_DEALS[day % len(TELLING_DEALS)][NORMAL_FACE_UP])
    numbers = iter(DealList.of(Mode.FACE_UP, Difficulty.NORMAL, wrap=False).read().numbers[100:])
    pool = DealPool(db, None)
    DailyDeals(db, None, Config(), pool)  # which says what the dailies need
    for kind, size in (pool.sizes | POOL_SIZES).items():
        for number in islice(numbers, size):
            found = SecretDeal(deal=number, best=best_score(number, False))
            await deal_pool.add(db, kind, found)
