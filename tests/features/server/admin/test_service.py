from dataclasses import replace
from types import SimpleNamespace

import pytest
from discord import Locale

from bot.features.server.admin.model import Contradiction, NotHidden, SettingChanges
from bot.features.standings import service as standings_service
from bot.features.standings.model import Tab
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.model import Server
from bot.game.store import servers
from bot.platform.outbox import DeliveryFailure
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, SERVER, play_daily, player
from tests.support.seeding import add_result
from tests.support.services import outbox_item


async def test_a_change_leaves_the_other_settings_as_they_were(services):
    await services.configure(
        SERVER, zone="Tokyo", recap_channel=5, recap_hour=7, private_boards=True, language="de"
    )
    await services.configure(SERVER, champion_role=8, panel=9)
    settings = await services.configure(SERVER, hide=ALICE)
    assert settings.server == Server(
        id=SERVER, zone="Asia/Tokyo", private_boards=True, language="de"
    )
    assert (settings.daily_post.channel, settings.daily_post.hour) == (5, 7)
    assert (settings.champion.role, settings.panel.channel) == (8, 9)
    assert settings.hidden.players == [replace(ALICE, server=None)]
    assert settings.local_time.hour == 0


async def test_each_setting_can_be_set_back(services):
    await services.configure(SERVER, recap_channel=5, private_boards=True, language="de")
    settings = await services.configure(
        SERVER, recap_off=True, recap_hour=0, private_boards=False, language=""
    )
    assert settings.server == Server(id=SERVER)
    assert (settings.daily_post.channel, settings.daily_post.hour) == (None, 0)


async def test_picking_a_channel_clears_the_posts_problem(services):
    await services.configure(SERVER, recap_channel=5)
    await services.daily_posts.on_post_failure(outbox_item(SERVER), DeliveryFailure.NOT_FOUND)
    assert (await services.configure(SERVER, recap_hour=3)).daily_post.problem
    assert (await services.configure(SERVER, recap_channel=6)).daily_post.problem is None


@pytest.mark.parametrize(
    "changes",
    [
        {"recap_channel": 5, "recap_off": True},
        {"champion_role": 5, "champion_off": True},
        {"hide": ALICE, "restore": ALICE},
    ],
)
async def test_opposite_options_are_refused_by_name(services, changes):
    with pytest.raises(Contradiction) as refusal:
        await services.configure(SERVER, **changes)
    assert [refusal.value.one, refusal.value.other] == [*changes]


async def test_one_player_can_be_hidden_while_another_is_restored(services):
    await services.configure(SERVER, hide=ALICE)
    hidden = (await services.configure(SERVER, hide=BOB, restore=ALICE)).hidden
    assert [who.id for who in hidden.players] == [BOB.id]


async def test_restoring_someone_who_is_not_hidden_changes_nothing_else(services):
    with pytest.raises(NotHidden):
        await services.configure(SERVER, private_boards=True, restore=ALICE)
    assert not (await services.configure(SERVER)).server.private_boards


async def test_posts_follow_the_admins_language_then_discords_then_the_last_heard(services):
    async def language(locale=None):
        asked = SimpleNamespace(guild_id=SERVER, guild_locale=locale)
        return (await services.get(ServerLanguages).where(asked)).code

    await services.admin.change(SERVER, SettingChanges(recap_hour=1), locale="fr")
    await services.configure(SERVER, recap_hour=2)
    assert await language() == "fr"
    await servers.note_locale(services.db, SERVER, "de")
    assert await language() == "de"
    assert await language(Locale.japanese) == "ja"
    await services.configure(SERVER, language="fr")
    assert await language(Locale.japanese) == "fr"


async def test_the_export_has_every_tabs_score_in_all_time_order(services, db, monkeypatch):
    monkeypatch.setattr(standings_service, "_EXPORTED_AT_ONCE", 2)
    for number, day, score in ((1, 0, 10), (2, -1, 500), (2, 0, 20), (3, -9, 40), (4, 0, 40)):
        await add_result(db, player(number), TODAY + day, score)
    rows = [row async for row in services.leaderboards.everyone(ALICE, 100)]
    assert [(row.all_time.rank, row.all_time.name) for row in rows] == [
        *((1, "p2"), (2, "p3"), (2, "p4"), (4, "p1"))
    ]
    tabs = (Tab.TODAY, Tab.YESTERDAY, Tab.LAST_WEEK, Tab.ALL_TIME)
    assert [rows[0].scores[tab] for tab in tabs] == [20, 500, None, 520]


async def test_a_try_from_before_times_were_stored_began_when_it_was_dealt(services, db, clock):
    await play_daily(services, db, ALICE)
    await db.write("UPDATE tries SET began_at = NULL, finished = NULL")
    (tried,) = await services.inspections.latest_tries(SERVER, ALICE.id)
    assert (tried.began_at, tried.seconds) == (clock.now.timestamp(), None)
