import pytest

from bot.features.standings.model import Tab
from tests.support.players import ALICE, BOB, play_daily

pytestmark = pytest.mark.usefixtures("known_dailies")


async def test_yesterdays_table_marks_who_cleared_yesterdays_pyramid(services, db, clock):
    await play_daily(services, db, ALICE, "win")
    await play_daily(services, db, BOB)
    clock.advance(days=1)
    await play_daily(services, db, BOB, "win")
    assert (await services.leaderboards.leaderboard(BOB, Tab.YESTERDAY)).cleared == {ALICE.id}
