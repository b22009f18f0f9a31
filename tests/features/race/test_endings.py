"""Places, the full table, rematches, and an admin's powers."""

import re

import pytest

from tests.support.racing import WINNING_TAPS, add_known_race_deal


@pytest.fixture
async def post(world, alice):
    await add_known_race_deal(world.db)
    return await alice.slash("escalator-race")


@pytest.fixture
async def second(world, post, alice, bob):
    """Bob's end screen. He cleared the pyramid as Alice did, but more slowly."""
    await alice.play(await alice.press(post, "Join"), WINNING_TAPS)
    board = await bob.press(post, "Join")
    world.clock.advance(seconds=30)
    return await bob.play(board, WINNING_TAPS)


async def test_a_racer_is_told_their_place_and_not_that_they_won_the_deal(second):
    assert "**You are #2 of 2 so far.**" in second.text and "You won" not in second.text


async def test_once_it_is_over_each_is_told_their_final_place(world, post, second, alice, bob):
    await alice.press(post, "End race")
    (race,) = await world.db.read("SELECT id FROM races")
    for racer, says in ((alice, "You won the race"), (bob, "You came #2 of 2")):
        player = world.player(racer)
        board = await world.services.races.own_result(player, race["id"])
        assert says in (await world.services.board_extras.of(player, board)).headline[0]


async def test_a_racers_own_table_leads_to_review_and_rematch(post, second, alice, bob):
    await alice.press(post, "End race")
    assert sorted((await bob.press(second, "Standings")).labels) == ["Rematch", "Result", "Review"]


async def test_the_full_table_has_pages_and_ones_own_row_on_each(world, post, bob):
    for number in range(11):
        rival = world.person(f"rival{number}")
        await rival.play(await rival.press(post, "Join"), WINNING_TAPS[:3])
    await bob.press(post, "Join")
    await world.run_tasks()
    table = await bob.press(world.latest(post), "Standings")
    assert "`#12 " in table.text and "bob 👈" in table.text and table.text.count("rival") == 10
    assert (await bob.press(table, "Next")).text.count("rival") == 1


async def test_an_old_rematch_leads_to_a_race_that_can_be_played(world, post, alice, bob):
    over = await alice.press(post, "End race")
    await add_known_race_deal(world.db)
    await alice.press(await alice.press(over, "Rematch"), "End race")
    await add_known_race_deal(world.db)
    assert (await bob.press(await bob.press(over, "Rematch"), "Join")).live


async def test_a_race_that_an_admin_ends_has_no_winner_and_counts_in_no_stats(
    post, alice, bob, admin
):
    await alice.play(await alice.press(post, "Join"), WINNING_TAPS)
    board = await bob.press(post, "Join")
    question = await admin.press(post, "End race")
    assert question.private and (await bob.press(post, "Join")).live
    assert "An admin ended this race" in (await admin.press(question, "Void")).text
    assert "An admin ended this race" in (await bob.press(board, board.moves[0])).text
    for racer in (alice, bob):
        assert "No finished games" in (await racer.slash("escalator-stats")).text


async def test_a_hidden_racer_leaves_the_post_and_cannot_play_on_after_its_end(
    world, post, alice, bob, admin
):
    board = await bob.press(post, "Join")
    await world.run_tasks()
    await admin.slash("escalator-admin", hide=bob.actor)
    world.clock.advance(seconds=2)
    await world.run_tasks()
    assert "bob" not in world.latest(post).text
    await alice.press(post, "End race")
    assert not (await bob.press(board, board.moves[0])).live


async def test_an_admin_may_end_it_with_its_results_and_the_post_gets_one_reply(
    world, post, alice, bob, admin
):
    board = await alice.play(await alice.press(post, "Join"), WINNING_TAPS[:5])
    await bob.press(post, "Join")
    questions = [await admin.press(post, "End race") for _ in range(2)]
    for question in questions:
        assert (await admin.press(question, "End with results")).text == "**alice** wins!"
        world.clock.advance(seconds=5)
        await world.restart()
    final, reply = world.posts()
    assert f"`#1  {board.score}` alice\n`#2    0` bob" in final.text
    assert reply.text == f"🏁 Race over · **alice** wins! · **{board.score}** points"
    (request,) = [r.json for r in world.env.http_requests if r.path.endswith("/messages")]
    assert request["allowed_mentions"] == {"parse": []}
    assert int(request["message_reference"]["message_id"]) == post.message.id
    games = await alice.press(await alice.slash("escalator-stats"), "Games")
    assert re.search(rf"Race won · \d+ of 28, {board.score}", games.text)
    assert (
        "Race, #2 · 0 of 28, 0"
        in (await bob.press(await bob.slash("escalator-stats"), "Games")).text
    )


async def test_where_a_reply_is_refused_the_result_is_a_plain_post(world, post, alice, bob):
    for racer in (alice, bob):
        await racer.press(post, "Join")
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=160002)
    world.clock.advance(minutes=10)
    await world.run_tasks()
    assert [each.text for each in world.posts()[1:]] == ["🏁 Race over · No winner."]


async def test_a_lone_racer_is_told_how_the_result_comes_and_gets_no_reply(world, post, bob):
    board = await bob.press(post, "Join")
    await world.run_tasks()
    assert "The result comes" not in world.latest(post).text
    assert "The result comes when time is up" in (await bob.give_up(board)).text
    for minutes, is_said in ((1, True), (10, False)):
        world.clock.advance(minutes=minutes)
        await world.run_tasks()
        assert ("The result comes" in world.latest(post).text) == is_said
    assert len(world.posts()) == 1


async def test_games_lists_a_race_by_its_place_and_not_by_its_pyramid(
    world, post, admin, alice, bob
):
    await alice.play(await alice.press(post, "Join"), WINNING_TAPS[:5])
    await bob.press(post, "Join")
    await admin.press(await admin.press(post, "End race"), "End with results")
    await world.run_tasks()
    assert "time ran out" not in (await bob.press(world.latest(post), "Result")).text
    for who, listed_under in ((alice, "Wins"), (bob, "Losses")):
        games = await who.press(await who.slash("escalator-stats"), "Games")
        for wanted in ("Wins", "Losses"):
            assert ("Race" in (await who.choose(games, wanted)).text) == (wanted == listed_under)


async def test_an_admin_of_another_server_cannot_end_it(world, post, admin, bob):
    question = await admin.press(post, "End race")
    await world.db.write("UPDATE races SET server = server + 1")
    assert "Only whoever started" in (await admin.press(question, "Void")).text
    assert (await bob.press(post, "Join")).live
