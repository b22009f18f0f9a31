from dataclasses import replace

import pytest

from bot.features.race import store
from tests.support.lines import NORMAL, NORMAL_BEST
from tests.support.players import play, player
from tests.support.racing import WINNING_TAPS, add_known_race_deal


@pytest.fixture
async def post(world, alice):
    await add_known_race_deal(world.db)
    return await alice.slash("escalator-race")


async def later(world, post, **how_long):
    world.clock.advance(**how_long or {"seconds": 3})
    await world.run_tasks()
    return world.latest(post)


@pytest.mark.parametrize("style", ["Text", "Spoken", "Plain", None])
async def test_a_whole_race(world, alice, bob, post, style):
    assert not post.private and f"<t:{int(world.clock().timestamp()) + 600}:R>" in post.text
    if style:
        await bob.set(style)
    board = await bob.press(post, "Join")
    assert board.private and board.labels[8:] == ["Give up", "Learn"] and board.moves != [7]
    board = await bob.play(board, WINNING_TAPS[:10])
    await alice.give_up(await alice.press(post, "Join"))
    live = await later(world, post)
    assert (
        f"`#1  {board.score} █░░░░` bob" in live.text
        and "🏁 alice" in live.text
        and "1 of 2" in live.text
    )
    await world.restart()
    assert (await bob.press(post, "Join")).text == board.text
    end = await bob.play(board, WINNING_TAPS[10:])
    assert "Review" in end.labels and "Challenge" not in end.labels
    for screen in (live, board, end, await bob.press(end, "Standings")):
        assert "Deal #" not in screen.text
    assert not set(live.text) & set("♧♢♡♤") and "<:" not in live.text
    final = await later(world, post, minutes=10)
    assert "**bob** wins!" in final.text and f"`#1  {NORMAL_BEST}` bob ⭐" in final.text
    assert "`#2     0` alice" in final.text and final.deal == NORMAL
    review = await bob.press(final, "Review")
    assert review.private and "the best possible\nFrom move 1:" in review.text
    assert "1 race · 1 won" in (await bob.slash("escalator-stats")).text
    assert len(world.posts()) == 2


async def test_once_it_is_over_a_racer_gets_a_second_chance_with_no_help(world, alice, bob, post):
    await alice.give_up(await alice.press(post, "Join"))
    await bob.play(await bob.press(post, "Join"), WINNING_TAPS[:3])
    end = await alice.press(await later(world, post, minutes=10), "Result")
    assert end.private and "You came #2 of 2" in end.text and end.deal == NORMAL
    cleared = await alice.tap_out(await alice.press(end, "Second chance"))
    assert "Cleared with" in cleared.text and "You had help" not in cleared.text


async def test_a_rematch_is_posted_once_and_others_are_led_to_it(world, alice, bob, post):
    await alice.give_up(await alice.press(post, "Join"))
    final = await alice.press(post, "End race")
    assert "takes two racers" in final.text
    assert "not in this race" in (await bob.press(final, "Review")).text
    rematch, note = await bob.press(final, "Rematch"), await alice.press(final, "Rematch")
    assert not rematch.private and note.private and len(world.posts()) == 2
    assert note.id_of("Join") == rematch.id_of("Join") != post.id_of("Join")


async def test_a_post_that_nobody_changes_is_not_edited(world, bob, post):
    await bob.press(post, "Join")
    edited = (await later(world, post)).message.edited_at
    assert edited and (await later(world, post)).message.edited_at == edited


async def test_two_hundred_racers_with_long_names_stay_readable(world, post):
    race = await world.services.race_results.race((await store.running(world.db))[0])
    for number in range(200):
        who = replace(player(number, world.server.id), name=f"{number:_<32}")
        board = await world.services.races.join(who, race)
        await play(world.services, who, board, WINNING_TAPS[: 9 if number == 150 else 2])
    for shown in (await later(world, post), await later(world, post, minutes=10)):
        assert "and 190 more" in shown.text and len(shown.text.splitlines()) < 20
        assert "150" in shown.description.splitlines()[2]


async def test_a_deleted_racer_leaves_the_final_post(world, alice, bob, post):
    await bob.play(await bob.press(post, "Join"), WINNING_TAPS[:5])
    await alice.press(post, "Join")
    assert "bob" in (await later(world, post, minutes=10)).text
    await world.services.erasure.erase(bob.id)
    assert "bob" not in (await later(world, post)).text
