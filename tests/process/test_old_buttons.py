"""Every button of every screen, pressed long after the state behind it has changed."""

import re

import pytest

from tests.support.lines import NORMAL
from tests.support.stand_in import ADMIN

PLAYER, RIVAL = 1, 2
COMMANDS = ("", "-daily", "-puzzle", "-race", "-leaderboard", "-settings", "-help")


def action(control):
    return control["custom_id"].split(":")[1]


def buttons_of(screen):
    """One enabled button of each action."""
    return {action(c): c for c in screen.controls if "label" in c and not c.get("disabled")}


def subject(screen):
    """The first word of its title: Deal, Daily, Race, Challenge and so on."""
    return re.search(r"\w+", screen.embed.get("title") or screen.text)[0]


async def give_up(discord, user, board):
    return await discord.press(user, await discord.press(user, board, "Give up"), "Give up")


async def old_screens(discord):
    """What PLAYER sees in a session, at the start and at the end of each kind of game."""
    screens = [await discord.slash(PLAYER, f"escalator{name}") for name in COMMANDS]
    practice, daily, _puzzle, race, *_ = screens
    shared = await discord.slash(PLAYER, together=True, deal=str(NORMAL))
    racing = await discord.press(PLAYER, race, "Join")
    ends = [await give_up(discord, PLAYER, board) for board in (practice, daily, shared, racing)]
    question = await discord.press(PLAYER, ends[0], "Challenge")
    further = [
        await discord.press(PLAYER, ends[0], "Review"),
        await discord.press(PLAYER, ends[1], "Share"),
        await discord.press(PLAYER, ends[3], "Standings"),
        await discord.press(PLAYER, race, "End race"),
    ]
    await discord.press(PLAYER, question, "Post")
    return [*screens, shared, racing, *ends, question, *further]


async def hide(discord):
    user = {"id": str(PLAYER), "username": "p1", "discriminator": "0", "avatar": None}
    data = {
        "id": "1",
        "name": "escalator-admin",
        "type": 1,
        "resolved": {"users": {str(PLAYER): user}},
    }
    data["options"] = [{"name": "hide", "type": 6, "value": str(PLAYER)}]
    await (await discord.send(ADMIN, 2, data))


async def delete(discord):
    settings = await discord.slash(PLAYER, "escalator-settings")
    await discord.press(PLAYER, await discord.press(PLAYER, settings, "Delete"), "Delete")


async def switch_auto_draw(discord):
    await discord.press(PLAYER, await discord.slash(PLAYER, "escalator-settings"), "Turn Auto")


@pytest.mark.parametrize("change", [hide, delete, switch_auto_draw])
async def test_an_old_button_changes_only_its_own_message_and_leaks_nothing(host, discord, change):
    bot = await host.run()
    screens = await old_screens(discord)
    await change(discord)
    await bot.stop()  # which also gives the player a fresh cooldown
    await host.run()
    pressed = set()
    for old in screens:
        for name, button in buttons_of(old).items():
            for user in (PLAYER,) if old.private else (PLAYER, RIVAL):
                new = await discord.press(user, old, custom_id=button["custom_id"])
                pressed.add(name)
                where = (old.text[:40], name, new.text)
                assert not re.search("went wrong|know that button|slow down|Cancelled", new.text), (
                    where
                )
                assert new.private or "ranked" not in new.text, where
                if new.payload["edited"] and not old.private:
                    assert subject(new) == subject(old), where
                if change is hide and user == PLAYER and not new.payload["edited"]:
                    assert new.private or subject(new) == "Deal", where
    assert len(pressed) > 30
