from dataclasses import replace

import pytest

from bot.features.standings.division import views
from bot.features.standings.division.model import (
    Division,
    DivisionTable,
    LastWeek,
    Moves,
    Winners,
    WinnersGone,
    WinnersPage,
)
from bot.features.standings.model import PAGE, Leaderboard, Standing, Tab
from tests.support.clock import START
from tests.support.divisions import MONDAY

ROWS = [Standing(rank=n + 1, player=n, name=f"p{n}", score=900 - n, perfect=0) for n in range(17)]


def silver(own, page=0, moves=None, needed=None):
    board = Leaderboard(
        tab=Tab.DIVISION,
        window=Tab.DIVISION.window(MONDAY),
        players=len(ROWS),
        own=ROWS[own],
        beaten=0,
        rows=tuple(ROWS[page * PAGE :][:PAGE]),
        page=page,
        pages=2,
    )
    moves = moves or Moves(up=range(5), down=range(12, 17), places=5)
    return DivisionTable(
        division=Division(tier=1, number=3),
        moves=moves,
        board=board,
        own_index=own,
        points_needed=needed,
        ends_at=START,
    )


def names_and_lines(found):
    lines = views.table(found).embed.description.splitlines()[2:]
    return [line.split("` ")[-1] for line in lines]


@pytest.mark.parametrize(("own", "arrow"), [(4, " 🔼"), (5, ""), (11, ""), (12, " 🔻")])
def test_the_arrow_is_for_the_rows_that_move(own, arrow):
    assert views.place_line(silver(own)) == f"Silver, this week: **#{own + 1}** of 17{arrow}"


def test_each_line_stands_between_the_rows_that_it_parts():
    up, down = "🔼 *Those above go up to Gold*", "🔻 *Those below go down to Bronze*"
    assert names_and_lines(silver(16))[4:7] == ["p4", up, "p5"]
    assert names_and_lines(silver(0, page=1))[:5] == ["p10", "p11", down, "p12", "p13"]
    from_the_page_before = Moves(up=range(0), down=range(9, 17), places=0)
    assert names_and_lines(silver(0, 1, from_the_page_before))[1:4] == [down, "p10", "p11"]
    assert "nobody goes up" in views.table(silver(0, 1, from_the_page_before)).embed.description
    assert "nobody goes up" not in views.table(silver(0)).embed.description
    assert views.table(silver(0)).embed.title == "Silver, division 3"


@pytest.mark.parametrize(
    ("new_tier", "told"),
    [
        (2, "🔼 **#7** last week: up to **Gold**!"),
        (1, "**#7** last week: you stay in **Silver**."),
        (0, "🔻 **#7** last week: down to **Bronze**."),
    ],
)
def test_a_player_is_told_how_their_week_ended(new_tier, told):
    ended = LastWeek(tier=1, rank=7, new_tier=new_tier, is_paused=False)
    assert views.how_it_ended(ended) == [told]
    paused = views.how_it_ended(replace(ended, is_paused=True))
    assert paused == [told, "Divisions go on once more people play."]


@pytest.mark.parametrize(("own", "goal"), [(11, "go up"), (12, "stay up")])
def test_the_table_says_what_it_takes_when_it_ends_and_how_a_tie_is_broken(own, goal):
    page = views.table(silver(own, needed=40)).embed
    assert page.description.splitlines()[:2] == [
        f"**40** more points to {goal}",
        f"The week ends <t:{START.timestamp():.0f}:R>.",
    ]
    assert page.footer.text.endswith("A tie goes to whoever got there first.")


def test_winners_are_listed_under_their_tiers_with_pages_only_if_needed():
    winners = [
        Winners(division=Division(tier=tier, number=1), names=[name], total=total)
        for tier, name, total in ((2, "ann", 900), (0, "bo", 80), (0, "cy", 70))
    ]
    found = WinnersPage(week=MONDAY, winners=winners, page=0, pages=1)
    message = views.winners(found)
    assert not message.rows and message.embed.description.splitlines()[1:] == [
        *("**Gold**", "ann · **900** points"),
        *("**Bronze**", "bo · **80** points", "cy · **70** points"),
    ]
    assert views.winners(replace(found, page=1, pages=3)).embed.footer.text == "Page 2 of 3"


def test_an_old_list_of_winners_says_that_it_is_gone():
    assert views.refusal(WinnersGone()) == "Only last week's division winners are kept."
