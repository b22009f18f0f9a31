"""What lists and stats say is so, on data where a simpler wording would be false."""

from datetime import date

import pytest

from bot.features.stats import game_list
from bot.features.stats import views as stats_views
from bot.features.stats.game_list import GameFilter
from bot.features.stats.model import Span, Subject
from bot.features.stats.views import overview
from bot.game.model import Style
from bot.text.formats import day_and_month
from bot.text.names import told_apart
from tests.support.lines import NORMAL, UNWINNABLE, best_line
from tests.support.players import ALICE, give_up, play

ME = Subject(id=ALICE.id, name="p1", is_viewer=True)


async def listed(services):
    page = await services.game_list.page(ALICE, GameFilter.ALL)
    return game_list.game_list(page).embed.description.splitlines()[1:]


async def test_the_best_score_of_a_deal_that_cannot_be_won_is_not_called_lost(services):
    board = await services.deal(ALICE, deal=str(UNWINNABLE))
    await play(services, ALICE, board, best_line(UNWINNABLE))
    assert (await listed(services))[1] == "Deal #1 · best possible, 500 ⭐"


async def test_a_date_from_another_year_shows_its_year(services, clock):
    for _ in range(2):
        await give_up(services, ALICE, await services.deal(ALICE))
        clock.advance(days=200)
    clock.advance(days=-90)
    await give_up(services, ALICE, await services.deal(ALICE))
    assert (await listed(services))[:3:2] == ["**Fri 8 Jan**", "**Sun, 20 Sept 2026**"]
    results = await services.player_stats.practice(ALICE.id, ALICE, Span.ALL_TIME)
    assert stats_views._axis(results.days, results.days[-1]) == ["04/03/2026", "08/01"]
    assert day_and_month(date(2026, 12, 28), date(2027, 1, 4)) == "28 Dec 2026"


async def test_games_that_were_walked_away_from_are_counted(services):
    await play(services, ALICE, await services.deal(ALICE, deal=str(NORMAL)), best_line(NORMAL))
    for deal, line in (("2", "7"), ("3", "77"), ("4", "")):
        await play(services, ALICE, await services.deal(ALICE, deal=deal), line)
    text = overview(ME, await services.stats(ALICE), Style.EMOJI).embed.description
    assert "3 games · 1 won · 1 perfect · 2 unfinished" in text
    assert (await services.player_stats.practice(ALICE.id, ALICE, Span.MONTH)).unfinished == 2


@pytest.mark.parametrize(
    ("style", "lines"),
    [
        (Style.TEXT, ["`1  ████████████` 4", "`2  ░░░░░░░░░░░░` 0", "`3  ███░░░░░░░░░` 1"]),
        (Style.SPOKEN, ["4 games took 1.", "0 games took 2.", "1 game took 3."]),
    ],
)
async def test_rescues_are_drawn_as_a_distribution(services, style, lines):
    stats = await services.stats(ALICE)
    stats.rescues.update({1: 4, 3: 1})
    assert overview(ME, stats, style).embed.description.splitlines()[-3:] == lines


def test_two_of_one_name_differ_in_a_menu():
    names = told_apart({50001: "Sam", 50002: "sam", 50003: "Ann"})
    assert [*names.values()] == ["Sam (…0001)", "sam (…0002)", "Ann"]


async def test_a_new_name_shows_after_any_command(world, alice, bob):
    await world.win_daily(alice)
    world.env.backend.get_user(alice.id).global_name = "Alicia"
    await alice.slash("escalator-help")
    assert "Alicia" in (await bob.slash("escalator-leaderboard")).text
