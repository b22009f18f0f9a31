async def test_settings_change_together_or_not_at_all(world, admin, alice):
    refused = await admin.slash("escalator-admin", timezone="Europe/Londn", private_boards=True)
    assert "Did you mean `Europe/London`" in refused.text
    assert "**public** by default" in (await admin.slash("escalator-admin")).text
    assert await admin.suggestions("escalator-admin", "timezone", "lord h") == [
        "Australia/Lord_Howe"
    ]
    assert len(await admin.suggestions("escalator-admin", "timezone", "")) == 25
    shown = await admin.slash("escalator-admin", private_boards=True, hide=alice.actor)
    assert shown.private and "Hidden from standings: alice" in shown.text
    assert (await alice.slash()).private and not (await alice.slash(private=False)).private
    assert "has hidden you" in (await alice.slash("escalator-leaderboard")).text
    await admin.slash("escalator-admin", recap_channel=world.channel)
    shown = await admin.slash("escalator-admin", restore=alice.actor, recap_off=True)
    assert "nobody" in shown.text and "Recap: **off**" in shown.text
