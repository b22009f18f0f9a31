import time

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
def clock(elapsed, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: NOON)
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
    clock.follow_answer(NOON + 970, asked_at=elapsed())
    assert clock().timestamp() == NOON + 971


def answers(clock, elapsed, ahead, seconds):
    """One every 20 s, from a proxy whose time is that far ahead."""
    for _ in range(seconds // 20):
        elapsed.seconds += 20
        clock.follow_answer(NOON + elapsed() - Stopwatch.seconds + ahead, elapsed())


def error_of(clock, elapsed):
    return round(clock().timestamp() - (NOON + elapsed() - Stopwatch.seconds))


@pytest.mark.parametrize("ahead", [86400, -86400])
def test_a_date_that_leaps_is_believed_after_five_minutes_without_a_break(clock, elapsed, ahead):
    for _ in range(2):
        answers(clock, elapsed, 0, seconds=20)
        answers(clock, elapsed, ahead, seconds=300)
        assert error_of(clock, elapsed) == 0 and clock.needs_answers
    answers(clock, elapsed, ahead, seconds=20)
    assert abs(error_of(clock, elapsed) - ahead) <= 1 and not clock.needs_answers


@pytest.mark.parametrize("ahead", [86400, -86400])
def test_or_as_soon_as_an_interaction_agrees(clock, elapsed, ahead):
    answers(clock, elapsed, ahead, seconds=20)
    clock.follow_event(NOON + 19)
    assert error_of(clock, elapsed) == 0
    clock.follow_event(NOON + 19 + ahead)
    assert abs(error_of(clock, elapsed) - ahead) <= 1


@pytest.mark.parametrize("truth", [0, 86400])
def test_at_start_an_interaction_decides_between_the_machine_and_the_date(clock, elapsed, truth):
    starting = DiscordClock(elapsed)
    answers(starting, elapsed, 86400, seconds=20)
    assert error_of(starting, elapsed) == 86400 and not starting.is_sure
    starting.follow_event(NOON + 20 + truth)
    assert error_of(starting, elapsed) == truth and starting.is_sure
