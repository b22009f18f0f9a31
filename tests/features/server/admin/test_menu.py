"""The admin's menu, and Set up."""

from datetime import UTC, datetime

import discord
import pytest

from bot.features.server.admin.views import asking_zone
from bot.features.server.welcome import Welcomes
from bot.text.language import language_for, using_language
from bot.text.likely_zones import likely_zones, zone_number, zone_numbered
from bot.text.typed_zones import read_zone
from tests.support.clock import TODAY
from tests.support.seeding import add_result


async def open_picker(admin, setting):
    return await admin.choose(await admin.slash("escalator-admin"), setting)


def ticked(screen):
    return [line.removeprefix("✅ ") for line in screen.text.splitlines() if "✅" in line]


@pytest.fixture
async def welcome(world):
    await world.services.get(Welcomes).welcome(world.server.id, world.channel.id)
    await world.deliver()
    return world.posts()[0]


async def post_here(world, admin, welcome):
    question = await admin.press(await admin.press(welcome, "Set up"), "Post here")
    world.clock.advance(seconds=2)
    await world.deliver()
    return question


async def test_what_is_off_is_shown_too(admin):
    screen = await admin.slash("escalator-admin")
    assert screen.text.count("**off**") == 3 and ticked(screen) == []


@pytest.mark.parametrize(
    ("setting", "value", "line"),
    [
        ("Hour of the daily post", "7", "Daily post: **off**. Its hour is **07:00**."),
        ("Practice boards", "Private", "Practice boards: **private** by default"),
        ("Language", "de", "Posts are in **Deutsch**."),
    ],
)
async def test_a_choice_is_made_and_marked(admin, setting, value, line):
    assert ticked(await admin.choose(await open_picker(admin, setting), value)) == [line]


async def test_the_zone_is_typed_in_a_form_and_a_wrong_one_changes_nothing(admin):
    screen = await open_picker(admin, "0")
    refusal = await admin.type_into(admin.actor.click(screen.message, label="Time zone"), "Narnia")
    assert "Nothing was changed" in refusal.text
    changed = await admin.type_into(admin.actor.click(screen.message, label="Time zone"), "東京")
    assert ticked(changed) == ["Time zone: `Asia/Tokyo`"]


async def test_a_member_is_hidden_and_can_still_be_inspected(world, admin, alice):
    await add_result(world.db, world.player(alice), TODAY, 900)
    hidden = await admin.pick(await open_picker(admin, "8"), alice.actor)
    assert ticked(hidden) == ["Hidden from standings: alice"]
    assert "900" in (await admin.pick(await open_picker(admin, "7"), alice.actor)).text


async def test_the_export_is_in_the_menu(admin):
    assert (await open_picker(admin, "10")).attachments[0]["filename"].endswith(".csv")


async def test_a_panel_can_be_moved_and_turned_off(world, admin):
    other = world.server.create_text_channel("other")
    for channel in (world.channel, other):
        await admin.pick(await open_picker(admin, "Panel"), channel)
        world.clock.advance(seconds=2)
        await world.deliver()
    assert (len(world.posts()), len(world.posts(other))) == (0, 1)
    assert ticked(await admin.press(await open_picker(admin, "Panel"), "Turn off")) == [
        "Panel: **off**"
    ]
    await world.deliver()
    assert world.posts(other) == []


async def test_a_change_of_zone_corrects_the_panels_countdown(world, admin):
    await admin.slash("escalator-admin", panel=world.channel)
    await world.run_tasks()
    await admin.slash("escalator-admin", timezone="UTC+1")
    world.clock.advance(minutes=5)
    await world.run_tasks()
    assert "<t:1772665200:R>" in world.posts()[0].text


async def test_a_deleted_channel_is_noticed_at_once(world, admin):
    other = world.server.create_text_channel("other")
    await admin.pick(await open_picker(admin, "Daily post"), other)
    await world.env.bot.http.delete_channel(other.id)
    await world.env.settle()
    assert "no longer exists" in (await admin.slash("escalator-admin")).text


async def test_set_up_needs_manage_server(welcome, alice):
    assert "Manage Server" in (await alice.press(welcome, "Set up")).text


async def answer(world, admin, question, label):
    done = await admin.press(question, label)
    await world.deliver()
    return done


@pytest.mark.parametrize(
    ("utc", "label", "date", "next_post"),
    [
        ((5, 0, 53), "19:53 New York", "Wed 4 Mar", (5, 5, 30)),
        ((4, 20, 30), "07:30 Sydney", "Thu 5 Mar", (5, 13, 30)),
        ((4, 20, 30), "Skip", "Wed 4 Mar", (5, 0, 30)),
    ],
)
async def test_the_post_waits_for_the_zone_and_is_of_the_admins_own_date(
    world, admin, welcome, utc, label, date, next_post
):
    world.clock.now = datetime(2026, 3, *utc, tzinfo=UTC)
    question = await post_here(world, admin, welcome)
    await world.run_tasks()
    assert len(world.posts()) == 1
    done = await answer(world, admin, question, label)
    assert date in world.posts()[1].text and "Nobody has finished yet" in world.posts()[1].text
    assert "All set" in done.text and not done.controls
    assert f"<t:{datetime(2026, 3, *next_post, tzinfo=UTC).timestamp():.0f}:R>" in done.text


async def test_a_zone_can_be_typed_and_one_that_is_unknown_posts_nothing(world, admin, welcome):
    question = await post_here(world, admin, welcome)
    for typed, says, posts in (
        ("Atlantis", "Nothing was changed", 1),
        ("Delhi", "`Asia/Kolkata`", 2),
    ):
        opening = admin.actor.click(question.message, custom_id=question.id_of("Another"))
        assert says in (await admin.type_into(opening, typed)).text
        await world.deliver()
        assert len(world.posts()) == posts


@pytest.mark.parametrize("locale", [each.value for each in discord.Locale])
def test_every_language_of_discord_has_zones_of_its_own(locale):
    zones = likely_zones(locale)
    assert (zones != likely_zones("xx") or locale == "en-US") and 1 <= len(zones) <= 6
    assert [read_zone(zone_numbered(zone_number(zone))) for zone in zones] == zones


@pytest.mark.parametrize(
    ("locale", "rows"), [("ru", [2, 1, 1]), ("en-US", [2, 2, 2]), ("fr", [2, 1])]
)
def test_long_names_of_zones_get_a_row_each_while_there_is_room(locale, rows):
    with using_language(language_for(locale)):
        question = asking_zone(datetime(2026, 3, 4, tzinfo=UTC), locale)
    assert [len(row) for row in question.rows] == [*rows, 1, 1]


async def test_post_here_in_the_settings_leaves_one_post_and_brings_back_a_deleted_one(
    world, admin, welcome
):
    async def post_again():
        world.clock.advance(seconds=5)
        await answer(world, admin, await admin.slash("escalator-admin"), "Post here")

    await answer(world, admin, await post_here(world, admin, welcome), "Skip")
    await post_again()
    (_, post) = world.posts()
    await post.message.delete()
    await post_again()
    assert len(world.posts()) == 2


async def test_a_server_that_adds_the_bot_again_is_welcomed_again(world, welcome):
    await world.services.departures.removed(world.server.id)
    for _ in range(2):
        world.clock.advance(seconds=5)
        await world.services.welcomes.welcome(world.server.id, world.channel.id)
        await world.deliver()
    assert [post.text for post in world.posts()] == [welcome.text] * 2
