"""The current time. Every service is handed a clock, so that tests can set it."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeAlias

log = logging.getLogger(__name__)

Clock: TypeAlias = Callable[[], datetime]

LEAP = timedelta(days=2)
LEAP_IGNORED_SECONDS = 300


def unix_seconds(clock: Clock) -> int:
    """The time as the database stores it."""
    return int(clock().timestamp())


def unix_milliseconds(clock: Clock) -> int:
    """The time as the outbox stores it."""
    return int(clock().timestamp() * 1000)


class SteadyClock:
    """The system's clock, except that a leap forward is ignored until it has lasted a while.

    Such a leap would reveal dailies and delete what seemed to have expired, and that cannot be
    taken back.
    """

    def __init__(self, system: Clock, elapsed: Callable[[], float] = time.monotonic) -> None:
        self._system = system
        self._elapsed = elapsed
        self._last_time = system()
        self._last_elapsed = elapsed()
        self._leap_seen_at: float | None = None

    def __call__(self) -> datetime:
        now = self._system()
        elapsed = self._elapsed()
        if now - self._last_time > LEAP:
            expected = self._last_time + timedelta(seconds=elapsed - self._last_elapsed)
            if self._leap_seen_at is None and now - expected > LEAP:
                self._leap_seen_at = elapsed
                log.warning("The system's clock leapt to %s. That is ignored for now", now.date())
            seen_at = self._leap_seen_at
            if seen_at is not None and elapsed - seen_at < LEAP_IGNORED_SECONDS:
                return expected
        self._last_time = now
        self._last_elapsed = elapsed
        self._leap_seen_at = None
        return now
