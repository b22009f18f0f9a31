"""Posts that are due as soon as a real process starts."""

from datetime import UTC, datetime

from bot.features.recap import store as recap_store
from bot.features.recap.model import RecapSchedule
from bot.features.reminder import store as reminder_store
from bot.features.reminder.model import Reminder
from bot.game import days
from bot.game.model import Player
from bot.platform.database.connect import open_database
from tests.support.seeding import add_result


def _yesterday():
    return days.today(datetime.now(UTC), "UTC") - 1


async def make_recaps_due(location, servers):
    """Each goes to a channel with its server's id."""
    async with open_database(str(location)) as db:
        for server in servers:
            await add_result(db, Player(id=server, name="ada", server=server), _yesterday(), 9)
            await recap_store.save(db, RecapSchedule(server=server, channel=server, hour=0))


async def make_reminders_due(location, players, **fields):
    async with open_database(str(location)) as db:
        for player in players:
            reminder = Reminder(player=player, server=None, hour=0, last_day=_yesterday(), **fields)
            await reminder_store.save(db, reminder)
