"""Numbers that follow the clock and never repeat."""

import secrets

from bot.platform.clock import Clock

_RANDOM_BITS = 20


def milliseconds_of(serial: int) -> int:
    """When it was made, in Unix time."""
    return serial >> _RANDOM_BITS


def seconds_of(serial: int) -> int:
    return milliseconds_of(serial) // 1000


def first_at(seconds: int) -> int:
    return seconds * 1000 << _RANDOM_BITS


class Serials:
    """They end in random bits, so neither a second process nor a restored backup reuses one."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._last = clock, 0

    def next(self) -> int:
        milliseconds = int(self._clock().timestamp() * 1000)
        self._last = max(milliseconds << _RANDOM_BITS, self._last) + 1 + secrets.randbits(16)
        return self._last
