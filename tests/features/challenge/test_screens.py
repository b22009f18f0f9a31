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
    assert post.description.splitlines()[4:] == [f"`#1  {NORMAL_BEST}` bob ⭐", "`#2     0` alice"]
    assert post.description.startswith("**alice** challenges you.")
    asked = await bob.press(await bob.slash("escalator-settings"), "Delete")
    await bob.press(asked, "Delete")
    await world.deliver()
    assert "bob" in world.posts()[0].text  # it was edited under 2 s ago
    world.clock.advance(seconds=2)
    await world.deliver()
    assert "bob" not in world.posts()[0].text
    await world.services.configure(world.server.id, hide=world.player(alice))
    assert "alice" not in (await bob.press(post, "Refresh")).text


@pytest.mark.parametrize("code", [10062, 40060])
async def test_a_challenge_is_withdrawn_if_its_question_could_not_be_closed(world, alice, code):
    end = await alice.give_up(await alice.slash(private=True))
    question = await alice.press(end, "Challenge")
    world.env.inject_error("POST", "/interactions/*/callback", status=400, code=code)
    await alice.actor.click(question.message, label="Post")
    assert "One private try" in (await alice.press(question, "Post")).text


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


async def test_its_question_loses_its_buttons_once_it_is_posted(alice):
    question = await alice.press(await alice.give_up(await alice.slash()), "Challenge")
    result = await alice.actor.click(question.message, custom_id=question.id_of("Post"))
    assert result.response.id == question.message.id and not result.response.components
    assert [post.ephemeral for post in result.followups] == [False]


async def test_a_hidden_player_is_taken_off_it_and_cannot_post_another(world, alice, bob, admin):
    post = await alice.challenge(await alice.give_up(await alice.slash()))
    await bob.give_up(await bob.press(post, "Play"))
    await admin.slash("escalator-admin", hide=bob.actor)
    await world.run_tasks()
    assert "alice" in world.latest(post).text and "bob" not in world.latest(post).text
    assert "hidden you" in (await bob.press(await bob.give_up(await bob.slash()), "Challenge")).text


async def test_a_try_that_was_rehearsed_on_another_board_is_assisted(world, alice, bob):
    end = await alice.give_up(await alice.slash())
    tried = await bob.press(await alice.challenge(end), "Play")
    await bob.press(await bob.press(end, "Undo"), "Play this deal")
    assert "assisted" in (await bob.give_up(tried)).text


async def test_two_challenges_keep_their_own_scores(alice, bob):
    posts = [await who.challenge(await who.give_up(await who.slash())) for who in (alice, bob)]
    assert "alice" not in posts[1].text
