"""Posts that are due as soon as a real process starts."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.features import reminder as reminders
from bot.features.reminder import IN_DMS, REMINDING, Reminder
from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.model import PostSchedule
from bot.game import days
from bot.game.model import Player
from bot.game.store import servers as server_store
from bot.platform import timers
from bot.platform.database.connect import open_database
from tests.support.seeding import add_result


def _yesterday(zone="UTC"):
    return days.today(datetime.now(UTC), zone) - 1


def _zone_at_noon():
    """A post waits for settling just after midnight, so its server is put far from that."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+}"


async def make_posts_due(location, servers, channel=None):
    """Unless one is given, each goes to a channel with its server's id."""
    zone = _zone_at_noon()
    async with open_database(str(location)) as db:
        for server in servers:
            await server_store.save(db, replace(await server_store.load(db, server), zone=zone))
            await add_result(db, Player(id=server, name="ada", server=server), _yesterday(zone), 9)
            schedule = PostSchedule(server=server, channel=channel or server, hour=0)
            await post_store.save(db, schedule)


async def make_reminders_due(location, players, **fields):
    async with open_database(str(location)) as db:
        for player in players:
            reminder = Reminder(player=player, server=None, hour=0, last_day=_yesterday(), **fields)
            await reminders.save(db, reminder)
        await timers.schedule(db, REMINDING, {IN_DMS: None})
