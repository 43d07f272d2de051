"""A timer that exists only while something is due."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

from kitty.fast_data_types import add_timer, remove_timer

# Rings just after its moment, never just before.
SLACK_S = 0.002
# kitty has room for 128 timers and drops the rest, so one that is this late is taken to be lost.
LOST_S = 1


class Alarm:
    def __init__(self, callback: Callable[[], None]) -> None:
        self.callback = callback
        self.moment = math.inf
        self.timer: int | None = None
        # kitty may still call a timer that was removed in the same round, so its function must stay alive.
        self.ring = self._ring

    def set(self, moment: float) -> None:
        """Infinity switches it off."""
        if self.timer is not None:
            remove_timer(self.timer)
        self.moment = moment
        self.timer = None if moment == math.inf else add_timer(self.ring, max(0, moment - time.time()) + SLACK_S, False)

    def no_later_than(self, moment: float) -> None:
        now = time.time()
        if moment < self.moment or self.moment < now - LOST_S:
            self.set(min(moment, max(self.moment, now)))

    def _ring(self, timer: int | None) -> None:
        if timer == self.timer:
            self.moment, self.timer = math.inf, None
            self.callback()
