"""Noticing that a player has left a server, or has come back.

With no privileged intent Discord says nothing of it, so the bot asks about one member at a time:
about a player who begins a daily elsewhere, one who is on a page that is looked at, and one who is
about to win a title. The questions go through the outbox, which keeps to the rate limits.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.errors import DatabaseUnavailable
from bot.features.standings.model import SETTLING
from bot.game.days import Day
from bot.game.model import Player
from bot.game.service.members import Members
from bot.game.store import servers
from bot.platform import outbox, timers
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database, Sql
from bot.platform.discord.delivery import Delivery

# The subject is the player, and the part is the server.
CHECKS = outbox.Topic(name="check for a leaver", urgency=outbox.Urgency.SOMETIME)
# Being on a page has a player asked about no more often than this.
BETWEEN_CHECKS = timedelta(days=1)


async def ask_about(
    db: Database, server: int, players: Sequence[int], unless_since: datetime
) -> bool:
    """Have Discord asked about those who have not been since then. False if there are none."""
    unchecked = await servers.unchecked_since(db, server, players, int(unless_since.timestamp()))
    if unchecked:
        items = [outbox.NewItem(subject=player, part=server, server=server) for player in unchecked]
        async with db.transaction() as tx:  # a page waits for this, so it is a single commit
            await outbox.enqueue_each(tx, CHECKS, items)
    return bool(unchecked)


async def after_showing(db: Database, server: int, players: Sequence[int], now: datetime) -> None:
    """Any of these players who has left will shortly be shown no more."""
    with suppress(DatabaseUnavailable):  # the page can be shown all the same
        await ask_about(db, server, players, unless_since=now - BETWEEN_CHECKS)


async def after_beginning(tx: Sql, player: Player, _: Day) -> None:
    """Ask about the player's other servers, before their result can show there."""
    for server in await servers.with_the_bot_and(tx, player.id):
        if server != player.server or player.from_dm:
            await outbox.enqueue(tx, CHECKS, player.id, part=server, server=server)


@dataclass
class Leavers:
    """Asks Discord about one member, and records the answer."""

    _db: Database
    _clock: Clock
    _members: Members

    async def check(self, delivery: Delivery) -> None:
        item = delivery.item
        member = await delivery.member(item.part, item.subject)
        await self.note(item.part, item.subject, is_there=member is not None)

    async def on_failure(self, item: outbox.OutboxItem, _: outbox.DeliveryFailure) -> None:
        """With no answer they stay as they are, and a title waits no longer."""
        await self.note(item.part, item.subject, is_there=None)

    async def note(self, server: int, player: int, *, is_there: bool | None) -> None:
        async with self._db.transaction(player) as tx:
            await servers.note_checked(tx, server, player, unix_seconds(self._clock))
            if is_there is not None:
                await self._members.note_presence(tx, server, player, is_there=is_there)
            await timers.wake_if_waiting(tx, SETTLING, server, self._clock())  # for a title
