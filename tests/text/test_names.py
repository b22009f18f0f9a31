from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt

from bot.engine.rules import Mode
from bot.features.admin.model import Changes, Hidden, Overview
from bot.features.admin.views import players, settings
from bot.features.challenge import views as challenge
from bot.features.challenge.model import Challenge, ChallengeScore, Scoreboard
from bot.features.challenge.service import LISTED
from bot.features.recap import views as recap
from bot.features.recap.model import PodiumStep, Recap, Schedule
from bot.features.standings.model import Leaderboard, Standing, Tab
from bot.features.standings.service.leaderboards import PAGE
from bot.features.standings.views.leaderboard import leaderboard
from bot.game.model import Player, Server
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


@pytest.mark.parametrize("raw", HOSTILE)
async def test_lists_of_names_stay_within_discords_limits(raw):
    name = clean(raw)
    rows = tuple(Standing(9000, n, name, 9_999_990, 365) for n in range(PAGE + 1))
    board = Leaderboard(
        Tab.THIS_WEEK, Tab.THIS_WEEK.window(1), 10_000, rows[-1], 5, rows[:-1], 900, 1000
    )
    leaders = [ChallengeScore(1, name, 2000, True)] * LISTED
    podium = [PodiumStep(1, 9, True, [name]), PodiumStep(2, 8, False, [name] * 9_999)]
    hidden = Hidden([Player(2**62, name)] * 10_000, 0)
    overview = Overview(Server(1), datetime.now(UTC), Schedule(1), hidden)
    for message in (
        leaderboard(board),
        recap.post(Recap(1, podium, 10_000, 9_000, 365, 12, rows, rows)),
        challenge.post(Scoreboard(Challenge(1, 2**53, Mode.FACE_UP, True, 1), leaders, 10_000)),
        settings.settings(overview, Changes(), settings.Access()),
        players.hidden_list(overview.hidden, 3),
    ):
        components = for_editing(message)["view"].to_components()
        screen = Screen({"embeds": [message.embed.to_dict()], "components": components})
        assert escape(name) in screen.check_limits().text
