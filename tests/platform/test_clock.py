from datetime import timedelta

import pytest

from bot.platform.clock import SteadyClock
from tests.support.clock import START

MONTH = timedelta(days=30)


class Machine:
    """A wall clock that can be set, beside a monotonic one that cannot."""

    def __init__(self, clock):
        self.wall = clock
        self.elapsed = 0
        self.steady = SteadyClock(clock, lambda: self.elapsed)

    def set_clock_by(self, change):
        self.wall.now += change
        return self.steady() - START

    def wait(self, seconds):
        self.wall.advance(seconds=seconds)
        self.elapsed += seconds
        return self.steady() - START


@pytest.fixture
def machine(clock):
    return Machine(clock)


def test_a_leap_that_is_soon_undone_is_never_believed(machine):
    machine.set_clock_by(MONTH)
    assert machine.wait(10) == timedelta(seconds=10)
    machine.set_clock_by(-MONTH)
    assert machine.wait(600) == timedelta(seconds=610)


def test_a_leap_is_believed_once_it_has_lasted_five_minutes(machine):
    assert machine.set_clock_by(MONTH) == timedelta(0)
    assert machine.wait(299) == timedelta(seconds=299)
    assert machine.wait(1) == MONTH + timedelta(seconds=300)


@pytest.mark.parametrize("change", [timedelta(hours=1), timedelta(days=-1)])
def test_a_small_step_or_a_step_back_is_believed_at_once(machine, change):
    assert machine.set_clock_by(change) == change


def test_time_that_really_passes_is_no_leap(machine):
    assert machine.wait(5 * 86400) == timedelta(days=5)
