def edits(world):
    return [request.method for request in world.env.http_requests].count("PATCH")


async def test_one_panel_follows_the_day_at_most_every_five_minutes(world, admin, alice, bob):
    await admin.slash("escalator-admin", panel=world.channel)
    await world.run_tasks()
    (panel,) = world.posts()
    assert "0 players so far" in panel.text and "<t:1772668800:R>" in panel.text
    for person in (alice, bob):
        await person.give_up(await person.press(panel, "Play today"))
    assert "2 players" in (await bob.press(panel, "Standings")).text
    for passing, made, says in [
        ({"seconds": 298}, 0, "0 players"),
        ({"seconds": 1}, 1, "2 players"),
        ({"hours": 1}, 1, "2 players"),
        ({"days": 1}, 2, "Daily #64"),
    ]:
        world.clock.advance(**passing)
        await world.restart()
        assert edits(world) == made and says in world.posts()[0].text
    await admin.slash("escalator-admin", panel=world.channel)
    world.clock.advance(seconds=2)
    await world.run_tasks()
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
