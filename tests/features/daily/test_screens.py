import json

import pytest

from bot.features.daily.model import SharedResult
from bot.features.daily.views import shared
from tests.support.clock import TODAY
from tests.support.lines import best_line, losing_line


async def test_a_daily_reaches_a_leaderboard_that_survives_a_restart(world, alice):
    daily, mallory = await world.daily(TODAY), world.person("@everyone **x**")
    board = await alice.slash("escalator-daily")
    assert board.private and board.labels[8:] == ["Give up", "Learn"]
    assert "This is your only try" in board.text
    board = await alice.play(board, best_line(daily.deal)[:5])
    await world.restart()
    resumed = await alice.slash("escalator-daily")
    assert resumed.text == board.text
    end = await alice.play(resumed, best_line(daily.deal)[5:])
    assert end.labels == [
        "Reminder",
        "Review",
        "Compare",
        "Standings",
        "Share",
        "New game",
        "Puzzle",
    ]
    await mallory.give_up(await mallory.slash("escalator-daily"))
    await world.restart()
    assert (await alice.slash("escalator-daily")).text == end.text.replace("of 1 here", "of 2 here")
    standings = await alice.slash("escalator-leaderboard")
    assert standings.description.splitlines()[2:4] == [
        f"`#1  {daily.best}` **alice** (you) ✓ ⭐",
        "`#2     0` @\u200beveryone \\*\\*x\\*\\*",
    ]
    assert "You beat **100%**" in standings.text
    in_dm = await world.in_dm(mallory).slash("escalator-leaderboard")
    assert "**#2** of 2 players" in in_dm.text and "alice" not in in_dm.text
    assert "Best 5 days" in (await alice.choose(standings, "This week")).text
    assert "No scores yet" in (await alice.choose(standings, "Yesterday")).text
    assert "Daily" not in (await alice.give_up(await alice.slash())).labels


async def test_nothing_sent_about_an_open_daily_holds_its_number_or_is_public(world, alice):
    deal = (await world.daily(TODAY)).deal
    end = await alice.play(await alice.slash("escalator-daily"), losing_line(deal))
    review = await alice.review(end)
    await alice.press(review, "Best line")
    await alice.press(await alice.slash("escalator-puzzle"), "My mistakes")
    await alice.press(await alice.slash("escalator-settings"), "Export")
    replay = await alice.press(review, "Replay")
    assert replay.labels[8:] == ["Undo", "Hint", "Learn", "Give up"] and "unranked" in replay.text
    replay = await alice.give_up(replay)
    assert "Challenge" not in replay.labels and "Share" not in replay.labels
    await alice.press(replay, "Review")
    await alice.slash("escalator-stats")
    assert world.posts() == []
    sent = json.dumps([request.json for request in world.env.http_requests], default=str)
    assert "Replay" in sent and str(deal) not in sent


async def test_share_posts_once_a_server_without_spoilers(world, alice, bob):
    end = await world.win_daily(alice)
    await alice.press(end, "Share")
    await world.restart()
    again = await alice.press(await alice.slash("escalator-daily"), "Share")
    assert again.private and "already shared" in again.text
    (post,) = world.posts()
    assert post.text.splitlines() == [
        "Daily #63 · Wed 4 Mar",
        f"**alice** won with **{end.score}** points",
        "🟩🟩🟩🟩🟩🟩 100% of best",
        *post.text.splitlines()[3:5],
        "⭐ perfect · 🔥 1-day streak",
    ]
    theirs = await bob.press(post, "Play")
    assert theirs.private and theirs.live
    away = world.elsewhere(alice)
    assert not (await away.press(await away.slash("escalator-daily"), "Share")).private


async def test_a_share_that_discord_refused_can_be_tried_again(world, alice):
    end = await alice.give_up(await alice.slash("escalator-daily"))
    world.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await alice.actor.click(end.message, label="Share")
    assert "cleared **0 of 28**" in (await alice.press(end, "Share")).text
    assert len(world.posts()) == 1


async def test_the_archive(world, alice):
    deal = (await world.daily(TODAY)).deal
    world.clock.advance(days=1)
    for typed in ("", "yesterday", "63", "2026-03"):
        assert await alice.suggestions("escalator-daily", "date", typed) == ["2026-03-04"]
    board = await alice.slash("escalator-daily", date="#63")
    assert board.private and board.deal == deal and "draw" not in board.text.replace("or draw", "")
    assert "assisted" not in board.text and "**Best line** counts as help" in board.text
    (picture,) = (await alice.press(board, "Best line")).attachments
    assert picture["description"].partition("Numbered, in order: ")[2].count(",") == 27
    end = await alice.play(board, best_line(deal))
    assert "unranked · assisted" in end.text and "Share" not in end.labels
    standings = await alice.choose(await alice.slash("escalator-leaderboard"), "All time")
    assert "No scores yet" in standings.text
    assert "ambiguous" in (await alice.slash("escalator-daily", date="02/03/2026")).text
    assert "begins with Daily #63" in (await alice.slash("escalator-daily", date="1999-01-01")).text


async def test_yesterdays_try_can_be_found_once_it_has_stopped_counting(world, alice):
    yesterday = await alice.press(await alice.slash("escalator-daily"), "Draw")
    world.clock.advance(hours=9, minutes=31)
    assert await alice.suggestions("escalator-daily", "date", "") == ["2026-03-04"]
    today = await alice.slash("escalator-daily")
    assert "Daily #64" in today.text and "Wed 4 Mar is unfinished" in today.text
    resumed = await alice.press(today, "Resume")
    assert resumed.id_of("Draw") == yesterday.id_of("Draw")
    await alice.give_up(resumed)
    assert "Resume" not in (await alice.slash("escalator-daily")).labels


async def test_a_closed_date_offers_the_review_of_ones_own_try(world, alice, bob):
    await alice.review(await alice.tap_out(await alice.slash("escalator-daily"), max))
    world.clock.advance(days=1)
    review = await alice.press(await alice.slash("escalator-daily", date="63"), "Review")
    assert "a run to play" in review.text and "Best line" in review.labels
    assert "Review" not in "".join((await bob.slash("escalator-daily", date="63")).labels)


def test_the_share_tells_two_wins_apart_from_totals_alone():
    def bars(**totals):
        result = SharedResult(day=63, best=1700, cards_left=0, streak=1, rescues=None, **totals)
        return shared(result, "x").embed.description.splitlines()[1:4]

    assert bars(score=1560, longest_run=6, stock_left=0) == [
        *("🟩🟩🟩🟩🟩▫️ 91% of best", "🟨🟨🟨▫️▫️▫️ run of 6", "▫️▫️▫️▫️▫️▫️ 0 in stock")
    ]
    assert bars(score=1330, longest_run=6, stock_left=0)[0] == "🟩🟩🟩🟩🟩▫️ 78% of best"
    assert bars(score=1210, longest_run=6, stock_left=0)[0] == "🟩🟩🟩🟩▫️▫️ 71% of best"
    assert bars(score=1660, longest_run=9, stock_left=2) == [
        *("🟩🟩🟩🟩🟩▫️ 97% of best", "🟨🟨🟨🟨🟨▫️ run of 9", "🟦🟦▫️▫️▫️▫️ 2 in stock")
    ]


async def test_todays_weekday_asks_first_and_a_new_archive_names_its_first_daily(world, alice):
    question = await alice.slash("escalator-daily", date="Wednesday")
    assert "one ranked try" in question.text and not await world.db.read("SELECT 1 FROM tries")
    empty = await alice.press(question, "Wed 25 Feb")
    assert "It will begin with Daily #63" in empty.text
    assert (await alice.press(question, "Play today")).live


async def test_our_own_labels_can_be_pasted_back(world, alice):
    world.clock.advance(days=2)
    (choice,) = await alice.actor.autocomplete(alice.channel, "escalator-daily", "date", "63")
    board = await alice.slash("escalator-daily", date=choice["name"])
    assert "Daily #63" in board.text
    assert (await alice.slash("escalator-daily", date=board.embed["title"])).text == board.text


def test_the_shares_of_losses_differ_whenever_the_cards_cleared_do():
    totals = {"day": 63, "score": 90, "best": 1700, "longest_run": 3, "stock_left": 0, "streak": 1}
    for left in range(1, 29):
        text = shared(SharedResult(cards_left=left, rescues=None, **totals), "x").embed.description
        assert text.count("🟧") == 28 - left and f"**{28 - left} of 28**" in text


@pytest.mark.parametrize("has_server", [True, False])
async def test_in_a_dm_the_way_to_a_server_takes_the_place_of_share(world, alice, has_server):
    if has_server:
        await alice.slash("escalator-leaderboard")
    in_dm = world.in_dm(alice)
    end = await in_dm.give_up(await in_dm.slash("escalator-daily"))
    cleared = await in_dm.tap_out(await in_dm.press(end, "Second chance"))
    for screen in (end, cleared):
        assert "Share" not in screen.labels and "To share this" in screen.text
        assert (f"(https://discord.com/channels/{world.server.id})" in screen.text) == has_server
    assert "To share this" not in (await alice.slash("escalator-daily")).text


async def test_someone_whose_try_is_spent_is_not_invited_to_play(world, alice):
    await alice.slash("escalator-daily")
    assert "Play today's daily" in (await alice.slash("escalator-leaderboard")).labels
    await world.services.erasure.erase(alice.id)
    assert (await alice.slash("escalator-leaderboard")).labels == []
    assert "Daily" not in (await alice.give_up(await alice.slash())).labels
