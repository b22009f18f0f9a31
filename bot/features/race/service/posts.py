"""Where each race's post is, how it can be edited, and when it needs to be."""

from bot.features.race import store
from bot.features.race.model import (
    EDITS,
    FOLLOWED_AFTER,
    FOLLOWING,
    TOKEN_SECONDS,
    Race,
    RaceActivity,
)
from bot.platform import outbox
from bot.platform.clock import Clock, unix_seconds
from bot.platform.database.sql import Database
from bot.platform.outbox import DeliveryFailure, NewItem, OutboxItem


class RacePosts:
    """A post is edited with the bot's own token or, for a while, with an interaction's."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._last_seen: set[RaceActivity] = set()

    def after_tap(self) -> None:
        self._db.wake(FOLLOWING, self._clock() + FOLLOWED_AFTER)

    async def enqueue_changed(self) -> None:
        """Queue an edit for each race in which someone has joined or moved since the last call."""
        latest = await store.activity(self._db)
        changed = [
            NewItem(subject=activity.race, server=activity.server, channel=activity.channel)
            for activity in latest - self._last_seen
        ]
        if changed:
            async with self._db.transaction() as tx:
                await outbox.enqueue_each(tx, EDITS, changed)
        self._last_seen = latest

    def usable_token(self, race: Race) -> str | None:
        return race.usable_token(unix_seconds(self._clock))

    def can_edit(self, race: Race) -> bool:
        return race.can_edit_post(unix_seconds(self._clock))

    async def note_message(self, race: int, message: int) -> None:
        """Record a post's id from a press on it, when Discord's answer to the post was lost."""
        await store.update(self._db, race, message=message)

    async def note_post(
        self, race: int, message: int | None, token: str, *, follow_up: bool
    ) -> None:
        """Record a post's id, and a fresh token that can edit it."""
        until = unix_seconds(self._clock) + TOKEN_SECONDS
        await store.update(
            self._db, race, message=message, token=token, token_until=until, follow_up=follow_up
        )

    async def note_refused(self, race: int) -> None:
        """Record that the bot's own token may not edit the post."""
        await store.update(self._db, race, editable=False)

    async def on_failure(self, item: OutboxItem, failure: DeliveryFailure) -> None:
        if failure.is_lasting:
            await store.update(self._db, item.subject, editable=False, token=None)

    async def drop_old_tokens(self) -> None:
        await store.drop_old_tokens(self._db, unix_seconds(self._clock))
