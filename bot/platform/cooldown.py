"""An allowance for each player that a flood exhausts and real play cannot."""

import math
from dataclasses import dataclass

from bot.errors import Refused
from bot.platform.clock import Clock

ALLOWANCE = 150
COMMAND = 4
PRESS = 1
# A move earns back itself and a hint, so a game played at any speed costs nothing.
MOVE_REFUND = 2 * PRESS
# One point also comes back each second.


@dataclass(eq=False)
class SlowDown(Refused):
    seconds: int


class Cooldown:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._full_at: dict[int, float] = {}  # when each player's allowance is whole again

    def charge(self, player: int, cost: int) -> None:
        now = self._clock().timestamp()
        # The cap keeps a clock that was set back from locking anyone out.
        owed = min(max(self._full_at.get(player, now) - now, 0), ALLOWANCE)
        if owed + cost > ALLOWANCE:
            self._full_at[player] = now + owed
            raise SlowDown(math.ceil(owed + cost - ALLOWANCE))
        self._full_at[player] = now + owed + cost

    def refund_move(self, player: int) -> None:
        if player in self._full_at:
            self._full_at[player] -= MOVE_REFUND

    def forget_idle(self) -> None:
        now = self._clock().timestamp()
        self._full_at = {player: at for player, at in self._full_at.items() if at > now}
