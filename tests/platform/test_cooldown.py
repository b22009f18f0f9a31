import pytest

from bot.platform.cooldown import ALLOWANCE, PRESS, Cooldown, SlowDown


@pytest.mark.parametrize("hours", [0, -5])
def test_a_flood_waits_a_moment_even_if_the_clock_is_set_back(clock, hours):
    cooldown = Cooldown(clock)
    for _ in range(ALLOWANCE):
        cooldown.charge(1, PRESS)
    clock.advance(hours=hours)
    cooldown.forget_idle()
    with pytest.raises(SlowDown) as refusal:
        cooldown.charge(1, PRESS)
    assert refusal.value.seconds == 1
    cooldown.charge(2, PRESS)
    clock.advance(seconds=1)
    cooldown.charge(1, PRESS)
