"""How a race's post can be edited: by the bot itself, or for a while through an interaction."""

from bot.features.race import store
from bot.features.race.model import TOKEN_SECONDS, Race
from bot.platform.clock import Clock
from bot.platform.database.sql import Database
from bot.platform.outbox import Setback


class Reach:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    def _now(self) -> int:
        return int(self._clock().timestamp())

    def token_of(self, race: Race) -> str | None:
        return race.token if self._now() < race.token_until else None

    def is_lost(self, race: Race) -> bool:
        """Only the answer to a press on it can change it now."""
        return not ((race.editable and race.message) or self.token_of(race))

    async def locate(self, race: int, message: int) -> None:
        """For when Discord's answer to the post never reached us."""
        await store.note_message(self._db, race, message)

    async def found(self, race: int, message: int | None, token: str, follow_up: bool) -> None:
        await store.locate(self._db, race, message, token, self._now() + TOKEN_SECONDS, follow_up)

    async def refused(self, race: int) -> None:
        await store.stop_editing(self._db, race)

    async def set_back(self, race: int, _part: int, setback: Setback) -> None:
        if setback is not Setback.FAILING:
            await store.stop_editing(self._db, race)
            await store.drop_token(self._db, race)

    async def drop_old_tokens(self) -> None:
        await store.drop_old_tokens(self._db, self._now())
