"""A timer that exists only while something is due."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

from kitty import fast_data_types as native

from .features import feature

# The delay is this much longer than asked, so that the callback never runs before its moment.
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
        """Replaces the moment at which the callback runs."""
        now = time.time()
        if moment == self.moment and moment > now - LOST_S:
            return
        with feature("setting a timer"):
            if self.timer is not None:
                native.remove_timer(self.timer)
            self.moment = moment
            self.timer = None if moment == math.inf else native.add_timer(self.ring, max(0, moment - now) + SLACK_S, False)

    def cancel(self) -> None:
        self.set(math.inf)

    def no_later_than(self, moment: float) -> None:
        self.set(min(moment, self.moment))

    def _ring(self, timer: int | None) -> None:
        if timer == self.timer:
            self.moment, self.timer = math.inf, None
            self.callback()
