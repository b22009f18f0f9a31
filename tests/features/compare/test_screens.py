"""Compare, by its buttons."""

import re

import pytest

from bot.engine.review import review
from tests.support.clock import TODAY
from tests.support.lines import NORMAL, best_line, finished
from tests.support.racing import WINNING_TAPS, add_known_race_deal


@pytest.fixture
async def end(world, alice, bob):
    """Alice has lost the daily. Bob has won it, and Carol has lost it as Alice did."""
    deal = (await world.daily(TODAY)).deal
    best = best_line(deal)
    lines = (finished(deal, best[:sound], max) for sound in range(10, 30))
    line = next(
        each for each in lines if best.startswith(each[: review(deal, False, each).fatal_move - 1])
    )
    await world.play_daily_unseen(bob, best)
    await world.play_daily_unseen(world.person("carol"), line)
    return await world.skip_ahead(alice, await alice.slash("escalator-daily"), line)


@pytest.mark.parametrize("style", ["Emoji", "Picture", "Text", "Spoken", "Plain"])
async def test_it_asks_and_then_shows_the_table_where_the_games_parted(world, alice, end, style):
    if style != "Emoji":
        await alice.set(style)
    asked = await alice.press(end, "Compare")
    assert asked.labels == ["Second chance", "Answer (counts as help)"]
    assert not asked.attachments and "**bob** " not in asked.text
    shown = await alice.press(asked, "Answer")
    for screen in (asked, shown):
        assert screen.private and f"You **{end.score}** · bob **" in screen.text
        assert "**2 of 3** here in your position" in screen.text
        assert "Dailies against them: 0 won, 1 lost" in screen.text.splitlines()
        assert "Deal #" not in screen.text
    move = re.search(r"Lost at \*\*move (\d+)", asked.text)[1]
    assert f"parted at **move {move}**" in shown.text and shown.labels == ["Their game"]
    assert re.search(r"\*\*You\*\* .* That move lost.\n.*\*\*bob\*\* .* led to a win", shown.text)
    has_picture = style in ("Emoji", "Picture")
    assert (bool(shown.attachments), "Pile" in shown.text) == (has_picture, not has_picture)


async def test_the_review_has_it_and_says_who_else_made_the_move_once_three_were_there(
    world, alice, bob, end
):
    for _ in range(2):
        shown = await alice.press(end, "Review")
        assert "**2 of 3** here in your position" in shown.text
        await alice.review(end)
    assert "bob" in (await alice.press(shown, "Compare")).text
    await world.services.configure(world.server.id, hide=world.player(bob))
    assert "your position" not in (await alice.press(end, "Review")).text


async def test_the_end_of_a_second_chance_compares_the_game_that_was_lost(alice, end):
    cleared = await alice.tap_out(await alice.press(end, "Second chance"))
    assert f"You **{end.score}** · bob" in (await alice.press(cleared, "Compare")).text


async def test_a_pick_makes_a_rival_that_outlasts_a_restart_and_pings_nobody(
    world, alice, bob, end
):
    assert "⚔️" not in end.text
    await alice.pick(await alice.press(end, "Compare"), str(bob.id))
    world.clock.advance(days=1)
    await world.restart()
    assert "bob" not in (await alice.give_up(await alice.slash("escalator-daily"))).text
    await bob.give_up(await bob.slash("escalator-daily"))
    line = "⚔️ bob **0** · 0 won, 1 lost, 1 tied"
    assert line in (await alice.slash("escalator-daily")).text
    assert "bob" not in (await world.in_dm(alice).slash("escalator-daily")).text
    assert world.posts() == []


async def test_it_says_that_a_pick_makes_a_rival_and_that_can_be_undone(world, alice, end):
    named = world.person("ace_high")
    await named.give_up(await named.slash("escalator-daily"))
    shown = await alice.press(end, "Compare")
    assert shown.control(0)["placeholder"] == "Pick someone to be your rival"
    shown = await alice.pick(shown, str(named.id))
    assert "ace_high is your rival" in shown.text and "ace\\_high **0**" in shown.text
    assert "⚔️" in (await alice.slash("escalator-daily")).text
    assert "Remove rival" not in (await alice.press(shown, "Remove rival")).labels
    assert "⚔️" not in (await alice.slash("escalator-daily")).text


async def test_their_game_can_be_stepped_through_at_once(world, alice, end):
    await alice.set("Text")
    await alice.review(end)
    shown = await alice.choose(await alice.press(end, "Compare"), f"{end.score} · carol")
    assert "exactly the same moves" in shown.text
    step = await alice.press(shown, "Their game")
    assert f"**carol** · **{end.score}** points\nFrom move 1:" in step.text
    while "Lost at" not in step.text:
        step = await alice.press(step, "›")
    assert re.search(r"Lost at [^\n]+", step.text)[0] in (await alice.press(end, "Review")).text
    assert f"a score of **{end.score}**" in (step := await alice.press(step, "»")).text
    assert (await alice.press(step, "Compare")).text == shown.text


async def test_a_race_has_it_while_it_runs_but_only_with_those_who_have_finished(world, alice, bob):
    await add_known_race_deal(world.db)
    post = await alice.slash("escalator-race")
    await bob.play(await bob.press(post, "Join"), WINNING_TAPS)
    carol = world.person("carol")
    await carol.play(await carol.press(post, "Join"), WINNING_TAPS[:5])
    end = await alice.give_up(await alice.press(post, "Join"))
    shown = await alice.press(await alice.press(end, "Compare"), "Answer")
    assert [option["label"] for option in shown.control(0)["options"]] == ["1700 · bob"]
    assert "**You** stopped here" in shown.text and "rival" not in str(shown.rows)
    assert "Deal #" not in (await alice.press(shown, "Their game")).text


async def test_a_challenge_has_it_for_both_sides(world, alice, bob):
    end = await alice.give_up(await alice.slash(deal=str(NORMAL)))
    theirs = await bob.give_up(await bob.press(await alice.challenge(end), "Play"))
    assert "alice **0**" in (await bob.press(theirs, "Compare")).text
    assert "bob **0**" in (await alice.press(await alice.review(end), "Compare")).text
