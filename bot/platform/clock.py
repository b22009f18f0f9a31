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
    """The time as the outbox and the timers store it."""
    return to_milliseconds(clock())


def to_milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def from_milliseconds(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def from_seconds(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


class DiscordClock:
    """Discord's time, carried forward on the machine's monotonic clock, which nobody can set.

    Until Discord first answers, it shows the machine's time. Nothing is decided by that.
    """

    def __init__(self, elapsed: Callable[[], float] = time.monotonic) -> None:
        self.elapsed = elapsed
        self._offset = time.time() - elapsed()
        self.on_leap: Callable[[], None] | None = None

    def __call__(self) -> datetime:
        return datetime.fromtimestamp(self.elapsed() + self._offset, UTC)

    def _set(self, offset: float) -> None:
        has_leapt = abs(offset - self._offset) > 2
        self._offset = offset
        if has_leapt and self.on_leap:
            self.on_leap()

    def follow_event(self, happened_at: float) -> None:
        """Discord has told us of something, so it is at least that late."""
        self._set(max(self._offset, happened_at - self.elapsed()))

    def follow_answer(self, date: float, asked_at: float) -> None:
        """An answer's Date, in whole seconds, was written since `elapsed` was `asked_at`."""
        self._set(min(self._offset, date + 1 - asked_at))
        self.follow_event(date)
