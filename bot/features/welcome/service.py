"""Deciding when a server is welcomed, and when its admin is offered Set up."""

from datetime import datetime

from bot.features.recap import store as recap_store
from bot.features.welcome import store
from bot.features.welcome.model import NEWLY_ADDED, WELCOMES, Greeting
from bot.platform import outbox
from bot.platform.clock import Clock
from bot.platform.database.sql import Database


class Welcomes:
    """Sees that each greeting is given once."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    def is_newly_added(self, joined_at: datetime) -> bool:
        return self._clock() - joined_at < NEWLY_ADDED

    async def welcome(self, server: int, channel: int) -> None:
        async with self._db.transaction(server) as tx:
            if await store.claim(tx, server, Greeting.WELCOME):
                await outbox.enqueue(tx, WELCOMES, server, server=server, channel=channel)

    async def should_offer_set_up(self, server: int) -> bool:
        """True once, on a server that has no daily post."""
        if await store.has_had(self._db, server, Greeting.SET_UP):
            return False
        if (await recap_store.load(self._db, server)).channel:
            return False
        return await store.claim(self._db, server, Greeting.SET_UP)
