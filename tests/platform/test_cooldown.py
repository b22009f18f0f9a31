import pytest

from bot.platform.cooldown import ALLOWANCE, PRESS, Cooldown, SlowDown


def test_a_flood_waits_a_moment(clock):
    cooldown = Cooldown(clock)
    for _ in range(ALLOWANCE):
        cooldown.charge(1, PRESS)
    cooldown.forget_idle()
    with pytest.raises(SlowDown) as refusal:
        cooldown.charge(1, PRESS)
    assert refusal.value.seconds == 1
    cooldown.charge(2, PRESS)
    clock.advance(seconds=1)
    cooldown.charge(1, PRESS)
