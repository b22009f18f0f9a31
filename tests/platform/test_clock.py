from datetime import timedelta

from bot.platform.clock import SteadyClock
from tests.support.clock import START


def test_a_leap_is_believed_only_once_it_has_lasted(clock):
    elapsed = 0
    steady = SteadyClock(clock, lambda: elapsed)
    for leap, passing, expected in [
        (30 * 86400, 10, 10),
        (-30 * 86400, 10, 20),
        (3600, 0, 3620),
        (0, 5 * 86400, 5 * 86400 + 3620),
        (30 * 86400, 0, 5 * 86400 + 3620),
        (0, 299, 5 * 86400 + 3919),
        (0, 1, 35 * 86400 + 3920),
        (-86400, 0, 34 * 86400 + 3920),
    ]:
        clock.advance(seconds=leap + passing)
        elapsed += passing
        assert steady() - START == timedelta(seconds=expected)
