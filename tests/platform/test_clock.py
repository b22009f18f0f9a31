import pytest

from bot.platform.clock import DiscordClock

NOON = 1_700_000_000


class Stopwatch:
    seconds = 50.0

    def __call__(self):
        return self.seconds


@pytest.fixture
def elapsed():
    return Stopwatch()


@pytest.fixture
def clock(elapsed):
    clock = DiscordClock(elapsed)
    clock.follow_answer(NOON, asked_at=elapsed())
    return clock


def test_it_runs_on_from_an_answers_date(clock, elapsed):
    elapsed.seconds += 3600
    assert NOON + 3600 <= clock().timestamp() <= NOON + 3601


def test_an_answer_that_was_slow_to_arrive_does_not_put_it_back(clock, elapsed):
    asked_at = elapsed()
    elapsed.seconds += 30
    clock.follow_answer(NOON, asked_at)
    assert clock().timestamp() >= NOON + 30


def test_an_event_puts_it_forward_as_after_a_suspend_but_a_late_one_never_back(clock):
    clock.follow_event(NOON + 86400.5)
    clock.follow_event(NOON + 20)
    assert clock().timestamp() == NOON + 86400.5


def test_a_later_answer_corrects_a_stopwatch_that_runs_fast(clock, elapsed):
    elapsed.seconds += 1000
    clock.follow_answer(NOON + 900, asked_at=elapsed())
    assert clock().timestamp() == NOON + 901
