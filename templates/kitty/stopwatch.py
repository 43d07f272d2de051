"""Times the work of producers that do not say how long they worked."""

from __future__ import annotations

from dataclasses import dataclass

from .records import is_busy

# A shell clears `running` just before or just after it raises `attention`, so the total is kept for a moment.
KEPT_S = 2


@dataclass
class Stopwatch:
    total: float = 0
    started: float | None = None
    finished: float | None = None

    def follow(self, state: str, now: float) -> None:
        """Runs while the state is busy, and pauses while it is waiting."""
        if self.started is not None:
            self.total += now - self.started
        self.started = now if is_busy(state) else None
        if is_busy(state) and self.finished is not None:
            self.total, self.finished = 0, None
        elif not is_busy(state) and state != "waiting" and self.finished is None:
            self.finished = now

    def read(self, now: float) -> float:
        if self.finished is not None and now - self.finished > KEPT_S:
            return 0
        return self.total + (0 if self.started is None else now - self.started)
