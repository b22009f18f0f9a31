"""Every service is told the time, so that tests can set it."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeAlias

log = logging.getLogger(__name__)

Clock: TypeAlias = Callable[[], datetime]

LEAP = timedelta(days=2)
DOUBTED_SECONDS = 300


class SteadyClock:
    """The system's clock, except that a leap forward must last a while before it is believed.

    Such a leap would unseal dailies and delete what seemed to have expired, and that cannot be
    taken back.
    """

    def __init__(self, system: Clock, elapsed: Callable[[], float] = time.monotonic) -> None:
        self._system, self._elapsed = system, elapsed
        self._believed, self._believed_at = system(), elapsed()
        self._doubted_at: float | None = None

    def __call__(self) -> datetime:
        now, elapsed = self._system(), self._elapsed()
        if now - self._believed > LEAP:
            expected = self._believed + timedelta(seconds=elapsed - self._believed_at)
            if self._doubted_at is None and now - expected > LEAP:
                self._doubted_at = elapsed
                log.warning("The system's clock leapt to %s. That is ignored for now", now.date())
            if self._doubted_at is not None and elapsed - self._doubted_at < DOUBTED_SECONDS:
                return expected
        self._believed, self._believed_at, self._doubted_at = now, elapsed, None
        return now
