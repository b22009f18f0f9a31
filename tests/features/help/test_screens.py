import re

import pytest


@pytest.mark.parametrize(
    ("label", "says"),
    [
        ("Play", "Deal #"),
        ("Daily", "only try"),
        ("Puzzle", "Puzzle #"),
        ("Race", "Nobody has joined"),
        ("Standings", "Standings · Today"),
        ("Stats", "No finished games"),
        ("Settings", "Board style"),
        ("Rules", "Clear the pyramid"),
        ("Learn", "Lesson 1"),
    ],
)
async def test_each_button_opens_its_thing_and_only_a_race_is_public(alice, label, says):
    opened = await alice.press(await alice.slash("escalator-help"), label)
    assert says in opened.text and opened.private == (label != "Race")


async def test_a_command_is_a_mention_with_its_own_id_after_a_restart_too(world, alice):
    await world.restart()
    mentioned = re.findall(r"</([a-z-]+):(\d+)>", (await alice.slash("escalator-help")).text)
    registered = {(c.name, str(c.id)) for c in await world.env.bot.tree.fetch_commands()}
    assert len(mentioned) == 5 and set(mentioned) <= registered
