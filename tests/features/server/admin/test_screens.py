import csv
import re

from bot.game.model import Player
from tests.support.clock import TODAY
from tests.support.seeding import add_result


async def test_settings_change_together_or_not_at_all(world, admin, alice):
    refused = await admin.slash("escalator-admin", timezone="Europe/Londn", private_boards=True)
    assert "not a time zone" in refused.text and "London" not in refused.text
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
    assert "nobody" in shown.text and "Daily post: **off**" in shown.text


async def test_a_zones_confirmation_shows_the_time_there(admin):
    shown = await admin.slash("escalator-admin", timezone="UTC+10")
    assert "`UTC+10`\nIt is **01:00** there, on Thu 5 Mar" in shown.text
    assert await admin.suggestions("escalator-admin", "timezone", "gmt-3") == ["UTC-3"]
    assert "`Asia/Kolkata`, " in (await admin.slash("escalator-admin", timezone="IST")).text


async def test_everyone_hidden_can_be_listed_by_an_admin(world, admin):
    people = [world.person(f"p{number:02}") for number in range(12)]
    for person in people:
        shown = await admin.slash("escalator-admin", hide=person.actor)
    await world.services.erasure.erase(people[0].id)
    first = await admin.press(shown, "List hidden")
    second = await admin.press(first, "Next")
    assert re.findall(r"p(\d\d) `", first.text + second.text) == [f"{n:02}" for n in range(1, 12)]
    assert "1 has deleted" in first.text


async def test_inspect_names_no_other_server(world, admin, alice):
    away = world.elsewhere(alice)
    await away.give_up(await away.slash("escalator-daily"))
    assert "No try" in (await admin.slash("escalator-admin", inspect=alice.actor)).text
    await alice.slash("escalator-leaderboard")
    shown = await admin.slash("escalator-admin", inspect=alice.actor)
    assert shown.private and re.search(r"0 of \d+ \(0%\)\nbegan <t:1772636400:f>\ntook", shown.text)
    assert "Away" not in shown.text


async def test_the_export_keeps_names_as_text(world, admin):
    risky = ["=1+1", "+49", "-x", "@me", "007", "1e5", "TRUE", "Mar-1", "50%"]
    ordinary = ['Zoë, "Z"', "2pac", "p1", "李"]
    for number, name in enumerate(risky + ordinary, 1):
        await add_result(
            world.db, Player(id=number, name=name, server=world.server.id), TODAY - 1, 900 - number
        )
    reply = await admin.slash("escalator-admin", export=True)
    text = (await reply.message.attachments[0].read()).decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert reply.private and [row["name"] for row in rows] == [f"'{n}" for n in risky] + ordinary
    assert [rows[1][key] for key in ("rank", "today", "yesterday", "all_time")] == [
        "2",
        "",
        "898",
        "898",
    ]
