"""Ids that never repeat and that sort by the time when they were made."""

from random import Random

from bot.platform.clock import Clock, unix_milliseconds

_RANDOM_BITS = 20


def milliseconds_of(timed_id: int) -> int:
    """When an id was made, in Unix milliseconds."""
    return timed_id >> _RANDOM_BITS


def seconds_of(timed_id: int) -> int:
    """When an id was made, in Unix seconds."""
    return milliseconds_of(timed_id) // 1000


def first_id_at(seconds: int) -> int:
    """The lowest id that can be made in this second."""
    return seconds * 1000 << _RANDOM_BITS


class IdGenerator:
    """Makes ids from the time and random bits, so other processes and restores reuse none."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last = 0
        self._chance = Random()

    def next(self) -> int:
        milliseconds = unix_milliseconds(self._clock)
        self._last = (
            max(milliseconds << _RANDOM_BITS, self._last) + 1 + self._chance.getrandbits(16)
        )
        return self._last
