import asyncio
import secrets
from itertools import cycle

import pytest

from bot.config.model import Config
from bot.engine.grading import Difficulty, best_score
from bot.engine.rules import Mode
from bot.features.daily import store
from bot.features.daily.service.deals import DailyDeals
from bot.game import deal_pool
from bot.game.deal_pool import DealPool
from bot.game.model import DealKind, SecretDeal
from bot.platform import installation
from tests.support.clock import TODAY
from tests.support.seeding import add_deals_for_today

TELLING_ONLY, FAIR, ALSO_FAIR = 650, 7692, 15984


@pytest.fixture
def pool(db, worker, clock, monkeypatch):
    """Each batch of the search holds one deal, and the first is telling but not fair."""
    numbers = (n for n in cycle([TELLING_ONLY, FAIR, ALSO_FAIR]) for _ in range(50))
    monkeypatch.setattr(secrets, "randbelow", lambda _: next(numbers) - 1)
    return DealPool(db, worker)


@pytest.fixture
def deals(db, worker, clock, pool):
    return DailyDeals(db, clock, Config(week=["normal"] * 7), pool)


async def pooled(db):
    return {deal for (deal,) in await db.read("SELECT deal FROM pooled_deals")}


async def test_the_pool_is_filled_with_fair_deals_alone(db, pool, deals):
    await pool.refill()
    assert await pooled(db) == {FAIR, ALSO_FAIR}


async def test_dates_are_dealt_fair_deals_and_no_earlier_than_six_hours_ahead(db, deals):
    await deals.deal_ahead()
    dealt = {row["day"]: row["deal"] for row in await db.read("SELECT day, deal FROM dailies")}
    assert dealt == {TODAY: FAIR, TODAY + 1: ALSO_FAIR}
    assert (await store.load(db, TODAY)).best == best_score(FAIR, False)


async def test_a_pooled_deals_best_score_is_without_wrap(db, pool, deals):
    await pool.refill()
    rows = await db.read("SELECT deal, best FROM pooled_deals")
    stored = {row["deal"]: row["best"] for row in rows}
    assert stored == {deal: best_score(deal, False) for deal in stored}
    assert stored != {deal: best_score(deal, True) for deal in stored}


async def test_a_dealt_date_keeps_its_mode_when_the_week_is_changed(db, worker, clock, pool, deals):
    await deals.of(TODAY)
    changed = DailyDeals(db, clock, Config(week=["normal face down"] * 7), pool)
    assert await changed.mode_of(TODAY) is Mode.FACE_UP
    assert await changed.mode_of(TODAY + 1) is Mode.FACE_DOWN


async def test_a_player_does_not_wait_for_a_fair_deal(deals):
    daily = await deals.of(TODAY)
    assert (daily.deal, daily.best) == (TELLING_ONLY, best_score(TELLING_ONLY, False))


async def test_two_processes_take_one_deal_for_a_date(db, worker, clock, pool, deals):
    await pool.refill()
    other = DailyDeals(db, clock, Config(week=["normal"] * 7), pool)
    first, second = await asyncio.gather(deals.of(TODAY), other.of(TODAY))
    assert first == second
    assert await pooled(db) == {FAIR, ALSO_FAIR} - {first.deal}


async def test_a_date_takes_only_a_deal_of_its_own_kind(db, deals):
    for number, other in enumerate(({"mode": Mode.FACE_DOWN}, {"difficulty": Difficulty.HARD}), 1):
        await deal_pool.add(db, DealKind(fair=True, **other), SecretDeal(deal=number, best=1))
    assert (await deals.of(TODAY)).deal == TELLING_ONLY


async def test_a_date_prefers_a_fair_deal_to_one_that_is_kept_for_races(db, deals):
    for number, fair in ((1, False), (2, True)):
        await deal_pool.add(db, DealKind(fair=fair), SecretDeal(deal=number, best=1))
    assert [(await deals.of(day)).deal for day in (TODAY, TODAY + 1)] == [2, 1]


async def test_a_restore_empties_the_pools_and_a_restart_does_not(world):
    await add_deals_for_today(world.db)
    await world.restart()
    assert await pooled(world.db)
    await world.db.write(installation.MARK_AS_BACKUP, "1")
    await world.restart()
    assert not await pooled(world.db)


def test_the_default_week_has_one_face_down_day_an_easy_tuesday():
    week = Config().daily_week()
    assert [day for day, rules in enumerate(week) if rules.mode is Mode.FACE_DOWN] == [1]
    assert week[1].difficulty is Difficulty.EASY
