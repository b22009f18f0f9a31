from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt

from bot.engine.rules import Mode
from bot.features import challenge
from bot.features.challenge import LISTED, Challenge, ChallengeScore, Scoreboard
from bot.features.server.admin import player_views
from bot.features.server.admin import views as admin_views
from bot.features.server.admin.model import ServerSettings, SettingChanges
from bot.features.server.daily_post import service as daily_post_service
from bot.features.server.daily_post import views as post_views
from bot.features.server.daily_post.model import (
    DailyPost,
    Finisher,
    PodiumStep,
    PostSchedule,
    Yesterday,
)
from bot.features.standings.model import PAGE, Leaderboard, Standing, Tab
from bot.features.standings.settled.model import InForm, Title
from bot.features.standings.views import leaderboard
from bot.game.model import HiddenPlayers, Player, Server
from bot.platform.discord.replies import for_editing
from bot.text.names import clean, escape, plain
from tests.support.screen import Screen

HOSTILE = [
    *("*" * 32, "<" * 32, "\\" * 32, "`x` ~~y~~ ||z|| __w__", "[a](http://b.co) [c](http://d.co)"),
    *("@everyone <@1> <#1> <t:1:R>", "discord.gg/abc www.example.com", ":joy: <:x:12>"),
    *("\u202eevil\u2066", "מַלְכָּה 12", "👨‍👩‍👧" * 7, "a\n# big\0", "e" + "\u0301" * 31, "\u200b"),
]


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_reads_back_as_the_same_plain_text(name):
    text = escape(clean(name))
    (line,) = MarkdownIt("gfm-like").parseInline(text)
    assert {token.type for token in line.children} == {"text"}
    read = "".join(token.content for token in line.children)
    assert read.replace("\u200b", "").replace("\u200e", "") == plain(clean(name)) != ""
    for live in (
        "@everyone",
        "<@",
        "<#",
        "<t:",
        "://",
        "discord.gg",
        ":joy:",
        "||",
        "\u202e",
        "\n",
    ):
        assert live not in text


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u115f", "\uffa0\ufe0f", "\u034f", ""])
def test_a_name_that_shows_nothing_is_someone(name):
    assert escape(clean(name)) == escape(name) == "Someone"


def test_ordinary_names_are_left_alone():
    for name in ("Zoë", "player-1", "李小龍", "👨‍👩‍👧 Ng"):
        assert escape(clean(name)) == name


def daily_post(rows, yesterday):
    leaders = [
        Finisher(standing=row, streak=365, cleared=True)
        for row in rows[: daily_post_service.LISTED]
    ]
    return post_views.post(
        DailyPost(
            day=2,
            yesterday=yesterday,
            leaders=leaders,
            finishers=5000,
            language="en",
            is_face_down=True,
        )
    )


@pytest.mark.parametrize("raw", HOSTILE)
async def test_lists_of_names_stay_within_discords_limits(raw):
    name = clean(raw)
    rows = tuple(
        Standing(rank=9000, player=n, name=name, score=9_999_990, perfect=365)
        for n in range(PAGE + 1)
    )
    board = Leaderboard(
        tab=Tab.THIS_WEEK,
        window=Tab.THIS_WEEK.window(1),
        players=10_000,
        own=rows[-1],
        beaten=5,
        rows=rows[:-1],
        page=900,
        pages=1000,
    )
    leaders = [ChallengeScore(rank=1, name=name, score=2000, assisted=True)] * LISTED
    podium = [
        PodiumStep(rank=1, score=9, perfect=True, names=[name]),
        PodiumStep(rank=2, score=8, perfect=False, names=[name] * 9_999),
    ]
    hidden = HiddenPlayers(players=[Player(id=2**62, name=name)] * 10_000, nameless=0)
    overview = ServerSettings(
        server=Server(id=1),
        local_time=datetime.now(UTC),
        final_until=None,
        daily_post=PostSchedule(server=1),
        next_post_at=datetime.now(UTC),
        hidden=hidden,
    )
    for message in (
        leaderboard(board),
        daily_post(
            rows,
            Yesterday(
                day=1,
                podium=podium,
                players=10_000,
                winners=9_000,
                streak=365,
                titles=[
                    Title(
                        window=tab.window(1),
                        score=9999,
                        champions={row.player: row.name for row in rows},
                    )
                    for tab in (Tab.THIS_WEEK, Tab.THIS_MONTH)
                ],
                in_form=InForm(name=name, total=9000, earlier_best=9000),
                division_week=1,
            ),
        ),
        challenge.post(
            Scoreboard(
                challenger=rows[0].name,
                challenge=Challenge(id=1, deal=2**53, mode=Mode.FACE_UP, wrap=True, best=1),
                leaders=leaders,
                players=10_000,
            )
        ),
        admin_views.settings(overview, SettingChanges(), admin_views.BotAccess()),
        player_views.hidden_list(overview.hidden, 3),
    ):
        components = for_editing(message)["view"].to_components()
        screen = Screen({"embeds": [message.embed.to_dict()], "components": components})
        assert escape(name) in screen.check_limits().text
