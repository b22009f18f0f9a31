"""A rate limit for each player, which a flood of requests reaches and real play cannot."""

import math
from dataclasses import dataclass

from bot.errors import Refused
from bot.platform.clock import Clock

ALLOWANCE = 150
COMMAND = 4
PRESS = 1
# A move earns back itself and a hint, so a game played at any speed costs nothing.
MOVE_REFUND = 2 * PRESS


@dataclass(eq=False)
class SlowDown(Refused):
    """The player has used up their allowance, and must wait this many seconds."""

    seconds: int


class Cooldown:
    """A token bucket for each player: requests cost points, and one comes back each second."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._full_at: dict[int, float] = {}  # when each player's allowance is whole again

    def charge(self, player: int, cost: int) -> None:
        """Take `cost` points from the player's allowance, or raise SlowDown."""
        now = self._clock().timestamp()
        used = max(self._full_at.get(player, now) - now, 0)
        if used + cost > ALLOWANCE:
            raise SlowDown(math.ceil(used + cost - ALLOWANCE))
        self._full_at[player] = now + used + cost

    def refund_move(self, player: int) -> None:
        """Give back the points that a real move earns."""
        if player in self._full_at:
            self._full_at[player] -= MOVE_REFUND

    def forget_idle(self) -> None:
        """Free the memory held for players whose allowance is full again."""
        now = self._clock().timestamp()
        self._full_at = {player: at for player, at in self._full_at.items() if at > now}
