"""The pages of stats, and their charts."""

import pytest

from bot.features.stats.chart import Bar
from bot.features.stats.model import DayOfGames, Results, Span
from bot.features.stats.service import PlayerStats
from bot.features.stats.views import chart_bars
from tests.support.clock import TODAY
from tests.support.lines import NORMAL_BEST, SHORT_RUN_LAST, best_line
from tests.support.players import ALICE, give_up, play
from tests.support.puzzling import attempt


@pytest.mark.parametrize(
    ("page", "button", "opens"),
    [
        ("Overview", "Play", "Deal #"),
        ("Dailies", "Play today", "Daily #"),
        ("Practice", "Play", "Deal #"),
        ("Puzzles", "Puzzle", "Puzzle #"),
    ],
)
async def test_a_newcomer_gets_a_button_and_no_chart(alice, known_dailies, page, button, opens):
    stats = await alice.choose(await alice.slash("escalator-stats"), page)
    assert not stats.attachments and opens in (await alice.press(stats, button)).text


async def test_a_span_changes_which_games_count(world, alice):
    for days_since_the_last in (0, 60, 40):
        world.clock.advance(days=days_since_the_last)
        await alice.give_up(await alice.play(await alice.slash(), "7"))
    stats = await alice.choose(await alice.slash("escalator-stats"), "Practice")
    assert "1 game ·" in stats.text and stats.attachments
    assert "2 games" in (stats := await alice.press(stats, "90 days")).text
    assert "3 games" in (await alice.press(stats, "All time")).text


async def test_anothers_stats_show_only_where_the_standings_list_them(world, alice, bob, admin):
    refusal = "only on a server where they are in the standings"
    assert refusal in (await bob.slash("escalator-stats", player=alice.actor)).text
    await alice.slash("escalator-daily")
    stats = await bob.slash("escalator-stats", player=alice.actor)
    await world.restart()
    assert "For **alice**" in (await bob.choose(stats, "Practice")).text
    for away in (world.in_dm(bob), world.elsewhere(bob)):
        assert refusal in (await away.slash("escalator-stats", player=alice.actor.user)).text
    await admin.slash("escalator-admin", hide=alice.actor)
    assert refusal in (await bob.choose(stats, "Dailies")).text
    assert refusal not in (await alice.slash("escalator-stats", player=alice.actor)).text


async def test_a_day_of_practice_is_its_mean_share_of_the_best(services):
    await play(services, ALICE, await services.deal(ALICE, deal="12"), best_line(12))
    board = await play(services, ALICE, await services.deal(ALICE, deal="650"), SHORT_RUN_LAST)
    lost = await give_up(services, ALICE, board)
    (day,) = (await services.get(PlayerStats).practice(ALICE.id, ALICE, Span.MONTH)).played
    assert (day.day, day.games, day.wins, day.perfect) == (TODAY, 2, 1, 1)
    assert day.share == pytest.approx((1 + lost.sight.score / NORMAL_BEST) / 2)


async def test_a_day_of_practice_is_a_date_on_the_viewers_server(services, clock):
    clock.now = clock.now.replace(hour=20)
    await play(services, ALICE, await services.deal(ALICE, deal="12"), best_line(12))
    await services.configure(ALICE.server, zone="Tokyo")
    (day,) = (await services.get(PlayerStats).practice(ALICE.id, ALICE, Span.MONTH)).played
    assert day.day == TODAY + 1


def test_a_long_span_has_a_bar_for_every_few_days_weighed_by_their_games():
    played = [
        DayOfGames(day=0, games=1, wins=1, perfect=0, share=0.75, cards=28),
        DayOfGames(day=87, games=3, wins=0, perfect=0, share=0.25, cards=20),
        DayOfGames(day=89, games=1, wins=1, perfect=0, share=0.75, cards=28),
    ]
    bars = chart_bars(Results(days=range(90), played=played, ever_played=True))
    assert bars == [Bar(cards=28, perfect=False), *[None] * 28, Bar(cards=22, perfect=False)]


async def test_a_span_of_puzzles_starts_from_the_rating_before_it(services, clock):
    old = await attempt(services, await services.puzzles.rated(ALICE), miss=True)
    clock.advance(days=31)
    new = await attempt(services, await services.puzzles.rated(ALICE))
    record = await services.get(PlayerStats).puzzles(ALICE.id, ALICE, Span.MONTH)
    assert record.history == [old.rating.points, new.rating.points]
    assert (record.attempts, record.solved) == (1, 1)


async def test_a_month_of_puzzles_reaches_back_29_days_and_all_time_further(services, clock):
    for wait in (1, 29):
        await attempt(services, await services.puzzles.rated(ALICE))
        clock.advance(days=wait)
    stats = services.get(PlayerStats)
    month, ever = [await stats.puzzles(ALICE.id, ALICE, s) for s in (Span.MONTH, Span.ALL_TIME)]
    assert (month.attempts, ever.attempts) == (1, 2)


async def test_practice_leaves_out_dailies_and_assisted_and_open_games(services, known_dailies):
    await give_up(services, ALICE, await services.daily(ALICE))
    for _ in range(2):  # a second game of a deal is assisted
        await give_up(services, ALICE, await services.deal(ALICE, deal="12"))
    await services.deal(ALICE, deal="18")
    (day,) = (await services.get(PlayerStats).practice(ALICE.id, ALICE, Span.MONTH)).played
    assert day.games == 1
