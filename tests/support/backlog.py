"""Posts that are due as soon as a real process starts."""

from datetime import UTC, datetime

from bot.features.reminder import store as reminder_store
from bot.features.reminder.model import IN_DMS, REMINDING, Reminder
from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.model import PostSchedule
from bot.game import days
from bot.game.model import Player
from bot.platform import timers
from bot.platform.database.connect import open_database
from tests.support.seeding import add_result


def _yesterday():
    return days.today(datetime.now(UTC), "UTC") - 1


async def make_posts_due(location, servers):
    """Each goes to a channel with its server's id."""
    async with open_database(str(location)) as db:
        for server in servers:
            await add_result(db, Player(id=server, name="ada", server=server), _yesterday(), 9)
            await post_store.save(db, PostSchedule(server=server, channel=server, hour=0))


async def make_reminders_due(location, players, **fields):
    async with open_database(str(location)) as db:
        for player in players:
            reminder = Reminder(player=player, server=None, hour=0, last_day=_yesterday(), **fields)
            await reminder_store.save(db, reminder)
        await timers.schedule(db, REMINDING, {IN_DMS: None})
