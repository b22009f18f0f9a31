"""Compare, by its buttons."""

import re

import pytest

from tests.support.clock import TODAY
from tests.support.lines import NORMAL, best_line, finished
from tests.support.racing import WINNING_TAPS, add_known_race_deal


@pytest.fixture
async def end(world, alice, bob):
    """Alice has lost the daily. Bob has won it, and Carol has lost it as Alice did."""
    best = best_line((await world.daily(TODAY)).deal)
    line = finished((await world.daily(TODAY)).deal, best[:12], max)
    await world.play_daily_unseen(bob, best)
    await world.play_daily_unseen(world.person("carol"), line)
    return await world.skip_ahead(alice, await alice.slash("escalator-daily"), line)


@pytest.mark.parametrize("style", ["Emoji", "Picture", "Text", "Spoken", "Plain"])
async def test_it_shows_no_card_in_any_style_and_says_what_it_cannot_draw(world, alice, end, style):
    if style != "Emoji":
        await alice.set(style)
    shown = await alice.press(end, "Compare")
    assert shown.private and f"You **{end.score}** · bob **" in shown.text
    assert "There they kept the win, and you lost it." in shown.text
    assert "**2 of the 3** here who reached" in shown.text
    assert "Dailies against them: 0 won, 1 lost\n" in shown.text
    assert "Their line is cut short" in shown.text and shown.labels == []
    assert not re.search("[♧♢♡♤]|<:|Deal #", shown.text)
    has_picture = style in ("Emoji", "Picture")
    assert (bool(shown.attachments), "…, 28" in shown.text) == (has_picture, not has_picture)


async def test_the_review_has_it_and_says_who_else_made_the_move_once_three_were_there(
    world, alice, bob, end
):
    for _ in range(2):
        review = await alice.press(end, "Review")
        assert "**2 of the 3** here who reached this position" in review.text
        assert "bob" in (await alice.press(review, "Compare")).text
        world.clock.advance(days=1)
    await world.services.configure(world.server.id, hide=world.player(bob))
    assert "who reached" not in (await alice.press(end, "Review")).text


async def test_a_name_is_plain_text_in_the_pictures_description(world, alice, end):
    named = world.person("ace_high")
    await named.give_up(await named.slash("escalator-daily"))
    shown = await alice.pick(await alice.press(end, "Compare"), str(named.id))
    assert "\nace_high: 0" in shown.attachments[0]["description"] and "ace\\_high" in shown.text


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


async def test_their_game_can_be_stepped_through_once_the_date_has_closed(world, alice, end):
    world.clock.advance(days=1)
    await alice.set("Text")
    shown = await alice.choose(await alice.press(end, "Compare"), f"{end.score} · carol")
    assert "exactly the same moves" in shown.text
    step = await alice.press(shown, "Their game")
    assert f"**carol** · **{end.score}** points\nFrom move 1:" in step.text
    while "Lost at" not in step.text:
        step = await alice.press(step, "›")
    assert re.search(r"Lost at [^\n]+", step.text)[0] in (await alice.press(end, "Review")).text
    assert f"a score of **{end.score}**" in (step := await alice.press(step, "»")).text
    assert (await alice.press(step, "Compare")).text == shown.text


async def test_a_race_has_it_only_once_it_is_over(world, alice, bob):
    await add_known_race_deal(world.db)
    post = await alice.slash("escalator-race")
    await bob.play(await bob.press(post, "Join"), WINNING_TAPS)
    assert "Compare" not in (await alice.give_up(await alice.press(post, "Join"))).labels
    final = await alice.press(post, "End race")
    shown = await alice.press(await alice.press(final, "Result"), "Compare")
    assert (await alice.press(await alice.press(final, "Review"), "Compare")).text == shown.text
    assert "bob **1700**" in shown.text and "Your game ended while it could" in shown.text
    assert "Their game" in shown.labels and "Dailies against" not in shown.text


async def test_a_challenge_has_it_for_both_sides(world, alice, bob):
    end = await alice.give_up(await alice.slash(deal=str(NORMAL)))
    theirs = await bob.give_up(await bob.press(await alice.challenge(end), "Play"))
    assert "alice **0**" in (await bob.press(theirs, "Compare")).text
    assert "bob **0**" in (await alice.press(await alice.press(end, "Review"), "Compare")).text
