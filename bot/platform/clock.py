"""The current time. Every service is handed a clock, so that tests can set it."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeAlias

Clock: TypeAlias = Callable[[], datetime]


def unix_seconds(clock: Clock) -> int:
    """The time as the database stores it."""
    return int(clock().timestamp())


def unix_milliseconds(clock: Clock) -> int:
    """The time as the outbox stores it."""
    return int(clock().timestamp() * 1000)


class DiscordClock:
    """Discord's time, carried forward on the machine's monotonic clock, which nobody can set.

    Until Discord first answers, it shows the machine's time. Nothing is decided by that.
    """

    def __init__(self, elapsed: Callable[[], float] = time.monotonic) -> None:
        self.elapsed = elapsed
        self._offset = time.time() - elapsed()

    def __call__(self) -> datetime:
        return datetime.fromtimestamp(self.elapsed() + self._offset, UTC)

    def follow_event(self, happened_at: float) -> None:
        """Discord has told us of something, so it is at least that late."""
        self._offset = max(self._offset, happened_at - self.elapsed())

    def follow_answer(self, date: float, asked_at: float) -> None:
        """An answer's Date, in whole seconds, was written since `elapsed` was `asked_at`."""
        self._offset = min(self._offset, date + 1 - asked_at)
        self.follow_event(date)
