"""Posts arrive, whatever Discord does meanwhile."""

import asyncio

import pytest

from bot.features.server import panel
from bot.features.server.daily_post.model import EDITING, POSTING, POSTS
from bot.features.standings.model import SETTLING
from bot.platform.discord import outbox_sender
from bot.platform.outbox import SENDING
from tests.life.small_discord import SmallDiscord, refusal
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, SERVER, play_daily
from tests.support.seeding import add_result

pytestmark = pytest.mark.usefixtures("known_dailies")


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(outbox_sender, "REQUEST_GAP_MS", 0)
    monkeypatch.setattr(outbox_sender, "BATCH_SECONDS", 0.001)


@pytest.fixture
def discord(quick, services):
    (discord := SmallDiscord()).connect(services.bot)
    return discord


async def work(services, **later):
    services.clock.advance(**later)
    for _ in range(2):
        await services.run(SETTLING, POSTING, EDITING, panel.UPDATING, SENDING)
        await asyncio.gather(*services.bot.outbox_sender.in_flight)


@pytest.fixture
async def due(discord, services, db):
    await add_result(db, ALICE, TODAY - 1, 10)
    await services.configure(SERVER, recap_channel=5)


async def test_a_post_outlasts_a_long_outage(discord, services, due):
    discord.trouble = refusal(503)
    for _ in range(105):
        await work(services, seconds=31)
    discord.trouble = None
    await work(services, seconds=31)
    assert len(discord.posts) == 1


async def test_nothing_is_sent_during_a_ban(discord, services, due):
    discord.trouble = refusal(429, **{"Retry-After": "3600"})
    await work(services)
    discord.trouble = None
    await services.configure(SERVER, panel=6)
    await work(services, seconds=3599)
    assert discord.requests == 1
    await work(services, seconds=1)
    assert len(discord.posts) == 2


async def test_a_post_whose_date_has_ended_is_dropped_and_logged(discord, services, due, caplog):
    discord.trouble = refusal(503)
    await work(services)
    discord.trouble = None
    await work(services, days=1)
    assert not discord.posts and "daily post was dropped (it is out of date)" in caplog.text


async def test_a_try_that_ends_as_the_post_is_put_off_wakes_it(discord, services, db, due):
    await services.run(SETTLING, POSTING)
    await play_daily(services, db, BOB)
    await services.run(POSTING)
    await db.write("DELETE FROM outbox")
    await services.daily_posts.wait_for_a_try(SERVER, TODAY)
    await services.run(POSTING)
    assert await services.queued(POSTS) == [(SERVER, TODAY)]


async def test_a_panel_catches_up_when_its_right_comes_back(discord, services, db):
    await services.configure(SERVER, panel=6)
    await work(services)
    discord.trouble = refusal(403, 50013)
    await play_daily(services, db, BOB)
    await work(services, minutes=5)
    assert (await panel.load(db, SERVER)).failed
    discord.trouble = None
    await work(services, minutes=5)
    (post,) = discord.posts.values()
    assert "1 player so far" in str(post) and not (await panel.load(db, SERVER)).failed


async def test_under_a_new_application_the_panel_and_post_are_made_anew(discord, services, db, due):
    await services.configure(SERVER, panel=6)
    await work(services)
    discord.posts.clear()
    await play_daily(services, db, BOB)
    for _ in range(3):
        await work(services, minutes=5)
    titles = sorted(post["embeds"][0]["title"] for post in discord.posts.values())
    assert len(titles) == 2 and titles[1] == "Escalator" and "p2" in str(discord.posts)


async def test_set_up_is_not_offered_where_the_post_is_on(services, due):
    assert not await services.welcomes.should_offer_set_up(SERVER)
    assert await services.welcomes.should_offer_set_up(SERVER + 1)
