"""The current time. Every service is handed a clock, so that tests can set it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeAlias

Clock: TypeAlias = Callable[[], datetime]

LEAP_SECONDS = 60
AGREEING_SECONDS = 300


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


@dataclass(frozen=True, kw_only=True)
class _Leap:
    """What the answers' dates have been saying, far from the clock, since `elapsed` was `since`."""

    offset: float
    since: float


class DiscordClock:
    """Discord's time, carried forward on the machine's monotonic clock, which nobody can set.

    A proxy can write a wrong Date. So one that leaps is believed only when an interaction's id, or
    five minutes of answers, agrees with it. At start it is compared with the machine's time, and
    if the two disagree, the clock shows the Date but is not sure of it.
    """

    def __init__(self, elapsed: Callable[[], float] = time.monotonic) -> None:
        self.elapsed = elapsed
        self._offset = self._believed = time.time() - elapsed()
        self._has_been_sure = False
        self._leap: _Leap | None = None
        self.on_leap: Callable[[], None] | None = None

    def __call__(self) -> datetime:
        return datetime.fromtimestamp(self.elapsed() + self._offset, UTC)

    @property
    def is_sure(self) -> bool:
        return self._has_been_sure or self._leap is None

    @property
    def needs_answers(self) -> bool:
        return self._leap is not None

    def _believe(self, offset: float) -> None:
        has_leapt = abs(offset - self._offset) > 2 or not self.is_sure
        self._offset = self._believed = offset
        self._has_been_sure = True
        self._leap = None
        if has_leapt and self.on_leap:
            self.on_leap()

    def follow_event(self, happened_at: float) -> None:
        """Discord has told us of something, so it is at least that late."""
        offset = happened_at - self.elapsed()
        if self._leap and abs(offset - self._leap.offset) <= LEAP_SECONDS:
            self._believe(max(offset, self._leap.offset))
        elif offset > self._offset or not self.is_sure:
            self._believe(offset)

    def follow_answer(self, date: float, asked_at: float) -> None:
        """An answer's Date, in whole seconds, was written since `elapsed` was `asked_at`."""
        now = self.elapsed()

        def corrected(offset: float) -> float:
            return max(min(offset, date + 1 - asked_at), date - now)

        def agrees_with(offset: float) -> bool:
            return abs(corrected(offset) - offset) <= LEAP_SECONDS

        if agrees_with(self._believed):
            self._believe(corrected(self._believed))
        elif not (self._leap and agrees_with(self._leap.offset)):
            self._leap = _Leap(offset=corrected(self._believed), since=now)
            if not self._has_been_sure:
                self._offset = self._leap.offset
        elif now - self._leap.since >= AGREEING_SECONDS:
            self._believe(corrected(self._leap.offset))


def is_sure(clock: Clock) -> bool:
    """Whether anything may be settled or deleted by this clock."""
    return not isinstance(clock, DiscordClock) or clock.is_sure
