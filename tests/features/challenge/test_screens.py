import re

import pytest

from tests.support.lines import NORMAL, NORMAL_BEST, best_line


async def test_one_challenge_message_gathers_the_scores(world, alice, bob):
    end = await alice.give_up(await alice.slash(deal=str(NORMAL), private=True))
    post = await alice.challenge(end)
    assert "already" in (await alice.press(end, "Challenge")).text
    assert "your own" in (await alice.press(post, "Play")).text
    await world.restart()
    board = await bob.press(post, "Play")
    assert "650" not in post.text + re.sub("<.*?>", "", board.text)
    assert board.private and not {"Undo", "Hint"} & set(board.labels)
    assert (await bob.play(board, best_line(NORMAL))).deal == NORMAL
    await world.restart()
    (post,) = world.posts()
    assert post.description.splitlines()[2:] == [f"`1. {NORMAL_BEST}` bob ⭐", "`2.    0` alice"]
    asked = await bob.press(await bob.slash("escalator-settings"), "Delete")
    await bob.press(asked, "Delete")
    await world.deliver()
    assert "bob" in world.posts()[0].text  # it was edited under 2 s ago
    world.clock.advance(seconds=2)
    await world.deliver()
    assert "bob" not in world.posts()[0].text


@pytest.mark.parametrize(("code", "second_press"), [(10062, "One private try"), (40060, "already")])
async def test_a_challenge_is_withdrawn_only_if_discord_did_not_take_it(
    world, alice, code, second_press
):
    end = await alice.give_up(await alice.slash(private=True))
    question = await alice.press(end, "Challenge")
    world.env.inject_error("POST", "/interactions/*/callback", status=400, code=code)
    await alice.actor.click(question.message, label="Post")
    assert second_press in (await alice.press(question, "Post")).text


async def test_refresh_shows_scores_where_the_bot_may_not_edit(world, alice, bob):
    post = await alice.challenge(await alice.give_up(await alice.slash(private=True)))
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    for person in (bob, world.person("carol")):
        await person.give_up(await person.press(post, "Play"))
        world.clock.advance(minutes=1)
        await world.deliver()
    assert [request.method for request in world.env.http_requests].count("PATCH") == 1
    assert "bob" not in world.posts()[0].text
    assert "bob" in (await bob.press(post, "Refresh")).text


async def test_an_edit_that_discord_has_capped_is_made_later(world, alice, bob):
    post = await alice.challenge(await alice.give_up(await alice.slash(private=True)))
    world.env.inject_error("PATCH", "/channels/*", status=400, code=30046)
    await bob.give_up(await bob.press(post, "Play"))
    shown = []
    for seconds in (0, 5, 15):
        world.clock.advance(seconds=seconds)
        await world.deliver()
        shown.append("bob" in world.posts()[0].text)
    assert shown == [False, False, True]
