from datetime import UTC, datetime

import pytest

from bot.features.server import panel
from bot.features.server.departure import Departures
from bot.features.server.panel import UPDATES, UPDATING, Panel, PanelContent, Panels
from bot.platform import outbox
from bot.platform.outbox import DeliveryFailure
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER, player
from tests.support.seeding import add_result
from tests.support.services import outbox_item

CHANNEL, MESSAGE = 5, 7


@pytest.fixture
async def panels(services, db):
    """With a panel that has just been posted."""
    await services.configure(SERVER, panel=CHANNEL)
    assert await services.queued(UPDATES) == [(SERVER, 0)]
    panels = services.get(Panels)
    await panels.note_shown(await panels.due(SERVER), MESSAGE, await panels.content(SERVER))
    await outbox.cancel_for_server(db, SERVER)
    return panels


async def is_queued(services, panels):
    await services.run(UPDATING)
    return await services.queued(UPDATES) == [(SERVER, 0)]


async def test_it_shows_the_servers_own_day_players_and_midnight(services, panels, db):
    await services.configure(SERVER, zone="Tokyo")
    for who, day in ((ALICE, TODAY + 1), (BOB, TODAY + 1), (player(3), TODAY)):
        await add_result(db, who, day, 0 if who is BOB else 10)
    await add_result(db, player(4, OTHER_SERVER), TODAY + 1, 10)
    midnight = datetime(2026, 3, 5, 15, tzinfo=UTC)
    assert await panels.content(SERVER) == PanelContent(
        day=TODAY + 1, players=2, next_begins=midnight
    )


async def test_a_new_player_is_shown_after_five_minutes(services, panels, db, clock):
    await add_result(db, ALICE, TODAY, 10)
    clock.advance(seconds=299)
    assert not await is_queued(services, panels) and await panels.due(SERVER) is None
    clock.advance(seconds=1)
    assert await is_queued(services, panels) and (await panels.due(SERVER)).message == MESSAGE


async def test_it_is_not_edited_until_something_changes(services, panels, clock):
    clock.advance(hours=8)
    assert not await is_queued(services, panels)
    clock.advance(hours=1)
    assert await is_queued(services, panels)


async def test_a_new_language_is_a_change(services, panels, clock):
    await services.configure(SERVER, language="de")
    clock.advance(minutes=5)
    assert await is_queued(services, panels)


async def test_asking_again_keeps_its_message_only_in_the_same_channel(services, panels):
    await services.configure(SERVER, panel=CHANNEL)
    assert (await panels.due(SERVER)).message == MESSAGE
    await services.configure(SERVER, panel=CHANNEL + 1)
    assert (await panels.due(SERVER)).message is None


async def test_an_edit_that_ends_after_a_move_does_not_undo_the_move(services, panels, clock):
    clock.advance(minutes=5)
    old = await panels.due(SERVER)
    await services.configure(SERVER, panel=CHANNEL + 1)
    await panels.note_shown(old, MESSAGE, await panels.content(SERVER))
    assert (await panels.due(SERVER)).channel == CHANNEL + 1


async def test_only_a_lasting_failure_stops_it_and_asking_starts_it_again(services, panels, clock):
    clock.advance(days=1)
    await panels.on_failure(outbox_item(SERVER), DeliveryFailure.TEMPORARY)
    assert await panels.due(SERVER)
    await panels.on_failure(outbox_item(SERVER), DeliveryFailure.NOT_FOUND)
    assert await panels.due(SERVER) is None and not await is_queued(services, panels)
    await services.configure(SERVER, panel=CHANNEL)
    assert await panels.due(SERVER)


async def test_a_panel_is_left_alone_once_its_server_has_removed_the_bot(services, db):
    await panel.save(db, Panel(server=SERVER, channel=5, message=6, asked=False))
    await services.get(Departures).removed(SERVER)
    await services.run(UPDATING)
    assert await services.queued(UPDATES) == []
