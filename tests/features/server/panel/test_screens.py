import pytest


def edits(world):
    return [request.method for request in world.env.http_requests].count("PATCH")


@pytest.fixture
async def panel(world, admin):
    await admin.slash("escalator-admin", panel=world.channel)
    await world.run_tasks()
    (posted,) = world.posts()
    return posted


async def after(world, **passing):
    """The panel's text once that time has passed and the bot has restarted, which takes 1 s."""
    world.clock.advance(**passing)
    await world.restart()
    return world.posts()[0].text


async def test_a_new_panel_counts_the_players_and_the_time_left(panel):
    assert "0 players so far" in panel.text and "<t:1772668800:R>" in panel.text


async def test_its_buttons_start_the_daily_and_show_the_standings(panel, alice, bob):
    for person in (alice, bob):
        await person.give_up(await person.press(panel, "Play today"))
    assert "2 players" in (await bob.press(panel, "Standings")).text


async def test_it_is_edited_at_most_every_five_minutes(world, panel, alice):
    await alice.give_up(await alice.press(panel, "Play today"))
    assert "0 players" in await after(world, seconds=298)
    assert "1 player " in await after(world, seconds=1)


async def test_it_is_not_edited_while_nothing_changes(world, panel):
    await after(world, hours=1)
    assert edits(world) == 0


async def test_it_moves_on_to_the_next_daily(world, panel):
    assert "Daily #64" in await after(world, days=1)


async def test_asking_for_it_again_posts_no_second_one(world, panel, admin):
    await admin.slash("escalator-admin", panel=world.channel)
    await after(world, seconds=2)
    assert len(world.posts()) == 1


async def test_a_deleted_panel_stays_gone_until_it_is_asked_for(world, admin):
    await admin.slash("escalator-admin", panel=world.channel)
    await world.run_tasks()
    await world.posts()[0].message.delete()
    for _ in range(2):
        world.clock.advance(days=1)
        await world.run_tasks()
    assert (world.posts(), edits(world)) == ([], 1)
    assert "was deleted" in (await admin.slash("escalator-admin")).text
    assert "⚠️" not in (await admin.slash("escalator-admin", panel=world.channel)).text
    await world.run_tasks()
    assert len(world.posts()) == 1


async def test_in_an_archived_thread_it_waits_and_then_catches_up(world, panel, admin):
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    assert "Daily #63" in await after(world, days=1)
    assert "⚠️" not in (await admin.slash("escalator-admin")).text
    assert "Daily #64" in await after(world, minutes=5)


async def test_asking_for_it_in_an_archived_thread_replaces_it(world, panel, admin):
    await admin.slash("escalator-admin", panel=world.channel)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await after(world, seconds=2)
    (replacement,) = world.posts()
    assert replacement.message.id != panel.message.id
