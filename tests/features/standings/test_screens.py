from bot.game.model import Player
from tests.support.clock import TODAY
from tests.support.seeding import add_result


async def test_standings_page_and_keep_the_viewer_in_sight(world, alice):
    for number in range(1, 13):
        await add_result(
            world.db,
            Player(id=number, name=f"p{number}", server=world.server.id),
            TODAY,
            number * 10,
        )
    await alice.give_up(await alice.slash("escalator-daily"))
    first = await alice.slash("escalator-leaderboard")
    assert "`#13    0` **alice** (you)" in first.text and "Page 1 of 2" in first.text
    second = await alice.press(first, "Next")
    assert [option["label"] for option in first.rows[0][0]["options"]] == [
        *("Today", "Yesterday", "This week", "Last week", "This month", "Last month", "All time"),
        *("Puzzles", "Champions"),
    ]
    assert second.text.count("alice") == 1 and "`#11  20` p2" in second.text
    assert (back := await alice.press(second, "Previous")).text == first.text
    assert (await alice.press(back, "My place")).text == second.text


async def test_stats_keep_assisted_games_apart(world, alice, bob):
    end = await world.win_daily(alice)
    await alice.give_up(await alice.press(await alice.slash(mode="pyramid-golf"), "Hint"))
    stats = await bob.slash("escalator-stats", player=alice.actor)
    assert stats.private and f"Best score **{end.score}**" in stats.text
    assert "Streak **1** · longest **1**" in stats.text
    assert "**Face up**\n1 game · 1 won · 1 perfect" in stats.text
    assert "**Assisted**\n1 game · 0 won" in stats.text
    assert "No finished games" in (await bob.slash("escalator-stats")).text


async def test_tied_leaders_share_first_place_and_nobody_is_told_that_they_beat_0(
    world, alice, bob
):
    last = world.person("carol")
    for person, score in ((alice, 900), (bob, 900), (last, 10)):
        await add_result(world.db, world.player(person), TODAY, score)
    assert "You share **first place**" in (await alice.slash("escalator-leaderboard")).text
    assert "%" not in (await last.slash("escalator-leaderboard")).text
