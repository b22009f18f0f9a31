from dataclasses import replace

import pytest

from bot.features.server.daily_post import views
from bot.features.server.daily_post.model import (
    DailyPost,
    Finisher,
    PodiumStep,
    PostProblem,
    Yesterday,
)
from bot.features.standings.model import Standing, Tab
from bot.features.standings.settled.model import InForm, Title
from bot.platform.discord.messages import SPACER


def standing(name, score, rank=1, perfect=0):
    return Standing(rank=rank, player=rank, name=name, score=score, perfect=perfect)


YESTERDAY = Yesterday(
    day=62,
    podium=[
        PodiumStep(rank=1, score=1700, perfect=True, names=["ann"]),
        PodiumStep(rank=2, score=1500, perfect=False, names=["bo"]),
        PodiumStep(rank=3, score=400, perfect=False, names=["cy", "di"]),
    ],
    players=9,
    winners=2,
    streak=6,
    titles=[
        Title(window=Tab.THIS_WEEK.window(59), score=7000, champions={1: "ann"}),
        Title(window=Tab.THIS_MONTH.window(59), score=21000, champions={2: "bo", 3: "cy"}),
    ],
    in_form=InForm(name="di", total=900, earlier_best=600),
    division_week=56,
)
POST = DailyPost(
    day=63,
    is_face_down=True,
    yesterday=YESTERDAY,
    leaders=[
        Finisher(standing=standing("ed", 1650, perfect=1), streak=4, cleared=True),
        Finisher(standing=standing("flo", 380, rank=2), streak=1, cleared=True),
        Finisher(standing=standing("gil", 300, rank=3), streak=2, cleared=False),
    ],
    finishers=7,
    language="en",
)


def labels(message):
    return [[button.label for button in row] for row in message.rows]


def test_every_part_of_a_full_post():
    message = views.post(POST)
    assert message.embed.title == "Daily #63 · Wed 4 Mar"
    assert message.embed.description.splitlines() == [
        "**Yesterday**",
        "`#1  1700` ann ⭐",
        "`#2  1500` bo",
        "`#3   400` cy and di",
        "🔥 Server streak: **6 days**",
        "**2** of 9 players won.",
        *(SPACER, "🏆 **Champion of the week**", "ann, with **7000** points"),
        *("📈 **In form**", "di, with **900** points (recent best 600)"),
        *(SPACER, "🏆 **Champions of the month**", "bo and cy, with **21000** points"),
        *(SPACER, "**Today** · face down"),
        "`#1  1650` ed ✓ ⭐ 🔥4",
        "`#2   380` flo ✓ 🔥1",
        "`#3   300` gil 🔥2",
        "and 4 more",
    ]
    assert message.embed.footer.text == "✓ 28 of 28 · ⭐ perfect · 🔥 streak"
    assert labels(message) == [
        ["Play today's daily"],
        ["Division winners"],
        ["Standings", "How to play"],
    ]
    assert ":winners:56:" in message.rows[1][0].custom_id


@pytest.mark.parametrize(("steps", "footer"), [(slice(3), "⭐ perfect"), (slice(1, 3), None)])
def test_before_anyone_has_finished_the_legend_is_for_yesterdays_star(steps, footer):
    yesterday = replace(YESTERDAY, podium=YESTERDAY.podium[steps], division_week=None)
    message = views.post(replace(POST, yesterday=yesterday, leaders=[], is_face_down=False))
    assert message.embed.description.endswith("**Today**\nNobody has finished yet. Be the first!")
    assert message.embed.footer.text == footer and len(message.rows) == 2


def test_a_deleted_name_leaves_a_gap():
    yesterday = replace(
        YESTERDAY,
        podium=[replace(YESTERDAY.podium[1], names=[None])],
        titles=[replace(YESTERDAY.titles[0], champions={})],
    )
    text = views.post(replace(POST, yesterday=yesterday, is_forgotten=True)).embed.description
    assert "1500` (deleted)" in text.replace("\\", "")
    assert "*vacant*, with **7000**" in text and text.endswith("no longer kept.")


def test_a_champion_is_named_after_a_day_that_nobody_played():
    yesterday = replace(YESTERDAY, podium=[], players=0)
    lines = views.post(replace(POST, yesterday=yesterday)).embed.description.splitlines()
    assert lines[0] == "🏆 **Champion of the week**" and "**Yesterday**" not in lines


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (
            PostProblem.FORBIDDEN,
            "the bot needs View Channel, Send Messages and Embed Links there, "
            "and in a thread Send Messages in Threads.",
        ),
        (PostProblem.GONE, "its channel no longer exists. Pick another."),
        (PostProblem.FAILING, "Discord was failing."),
        (PostProblem.REFUSED, "Discord refused it in that channel."),
    ],
)
def test_an_admin_is_told_why_a_post_failed(problem, cause):
    assert views.problem_text(problem) == f"The last daily post failed: {cause}"
