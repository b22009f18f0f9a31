import pytest

from bot.engine.rules import Mode
from bot.engine.sight import see
from bot.features.daily.model import BestLine, NeverDealt, NotStarted, StillOpen, SuggestedDay
from bot.features.daily.service.archive import best_line_of, read_day
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, NORMAL_BEST, best_line, start
from tests.support.players import ALICE, BOB, plain_deal, play_daily


@pytest.fixture(autouse=True)
async def past(db):
    for day in (48, 54, 60, 61, 62):
        await plain_deal(db, day)


async def suggested(services, typed, who=ALICE):
    return [each.day for each in await services.archive.suggest(who, typed)]


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("", [62, 61, 60, 54, 48]),
        (" #5", [54]),
        ("2026-02", [54, 48]),
        ("monday", [61]),
        ("nonsense", []),
    ],
)
async def test_suggestions_are_the_closed_dates_that_match(services, typed, days):
    assert await suggested(services, typed) == days


async def test_the_date_that_was_typed_in_full_is_suggested_first(services, db):
    await plain_deal(db, 4)
    assert await suggested(services, "4") == [4, 54, 48]


async def test_todays_weekday_suggests_last_weeks(services, db):
    await plain_deal(db, TODAY - 7)
    assert await suggested(services, "wednesday") == [TODAY - 7]


async def test_an_unfinished_try_is_suggested_and_marked(services):
    await services.daily(ALICE)
    first, second, *_ = await services.archive.suggest(ALICE, "")
    assert (first, second) == (
        SuggestedDay(day=TODAY, unfinished=True),
        SuggestedDay(day=TODAY - 1, unfinished=False),
    )


async def test_a_date_with_no_deal_names_the_archives_first(services):
    with pytest.raises(NeverDealt) as refusal:
        await services.archive.open(ALICE, "50")
    assert (refusal.value.first, refusal.value.has_begun) == (48, True)


async def test_a_future_date_names_todays(services):
    with pytest.raises(NotStarted) as refusal:
        await services.archive.open(ALICE, "64")
    assert refusal.value.today == TODAY


async def test_opening_a_date_twice_brings_back_one_game_and_each_date_has_its_own(services):
    first, again, other = [await services.archive.open(ALICE, day) for day in ("60", "60", "61")]
    assert first.board.game == again.board.game != other.board.game


async def test_a_closed_date_comes_with_ones_own_try(services, db, clock):
    ranked = await play_daily(services, db, ALICE)
    clock.advance(days=1)
    assert (await services.answered(services.archive.open, ALICE, "63")).own.game == ranked.game
    assert (await services.archive.open(BOB, "63")).own is None


async def test_the_best_line_reaches_the_best_score(services):
    found = await services.archive.best_line(ALICE, 60)
    line = start(NORMAL).spell(best_line(NORMAL))
    assert found == BestLine(
        day=60, score=NORMAL_BEST, line=tuple(line), start=see(start(NORMAL), Mode.FACE_UP)
    )
    assert best_line_of(370) == best_line(370)


async def test_seeing_the_best_line_makes_a_later_game_of_it_assisted(services):
    await services.archive.best_line(ALICE, 60)
    assert (await services.archive.open(ALICE, "60")).board.assisted


@pytest.mark.parametrize(
    ("typed", "day"), [("DAILY  60", 60), ("#1,060", 1060), ("Sat 1 Mar · #60 · unfinished", 60)]
)
def test_a_number_is_read_as_typed_or_pasted(typed, day):
    assert read_day(typed, TODAY) == day


async def test_todays_date_begins_the_ranked_try(services):
    await services.draw_by_hand(ALICE)
    opened = await services.archive.open(ALICE, "today")
    assert opened.board == await services.daily(ALICE)


async def test_a_date_that_is_still_open_elsewhere_is_named(services, clock):
    await services.daily(BOB)
    clock.advance(hours=10)
    with pytest.raises(StillOpen) as refusal:
        await services.archive.open(ALICE, "63")
    assert refusal.value.day == TODAY


async def test_the_best_line_of_todays_daily_is_refused_as_still_open(services):
    await services.daily(BOB)
    with pytest.raises(StillOpen):
        await services.archive.best_line(ALICE, TODAY)
