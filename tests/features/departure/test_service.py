from bot.features.admin.model import Changes
from bot.features.departure.service import Departures
from tests.support.clock import TODAY
from tests.support.players import ALICE, BOB, OTHER_SERVER, SERVER
from tests.support.released import contents
from tests.support.seeding import add_result


async def test_posts_stop_at_once_and_the_server_is_forgotten_after_30_days(services, db, clock):
    departures = services.parts[Departures]
    for who in (ALICE, BOB._replace(server=OTHER_SERVER)):
        await services.admin.change(who.server, Changes("Tokyo", 5, 0, hide=ALICE._replace(id=9)))
        for day in (TODAY, TODAY + 1):
            await add_result(db, who, day, 10)
    await services.recaps.owe_due()
    await departures.removed(SERVER)
    clock.advance(days=1)
    await services.recaps.owe_due()
    assert [server for (server,) in await db.read("SELECT server FROM outbox")] == [
        OTHER_SERVER
    ] * 2
    for days, kept in ((28.9, True), (0.1, False)):
        clock.advance(days=days)
        await departures.forget_the_long_gone()
        stored = repr(await contents(db))
        assert (str(SERVER) in stored, "'p1'" in str((await contents(db))["members"])) == (
            kept,
            kept,
        )
    assert str(OTHER_SERVER) in stored and str(ALICE.id) in stored


async def test_coming_back_cancels_it(services, db, clock):
    departures = services.parts[Departures]
    await add_result(db, ALICE, TODAY, 10)
    await departures.removed(SERVER)
    await departures.returned(SERVER)
    clock.advance(days=31)
    await departures.forget_the_long_gone()
    assert await db.read("SELECT 1 FROM members") and not departures.may_be_away(SERVER)
