"""Decides when a window's tab bar must be drawn again. Each drawing repaints the whole window, so they are kept few."""

from __future__ import annotations

import math
from dataclasses import dataclass

from .options import OPTIONS


@dataclass
class Animation:
    """The moving parts of one window's tab bar. Only drawing asks for the next drawing, so all stops when nothing moves."""

    has_focus: bool = False
    frame: int = -1
    frame_began: float = -math.inf
    frame_due: float = math.inf
    countdown_due: float = math.inf

    def spinner_frame(self, now: float) -> int:
        """Returns the number of the frame to draw now.

        When the bar is drawn for another reason, such as an agent's new title, a frame that is half over ends early, and the
        next drawing is put off. So the spinner shares those drawings, and does not add its own on top of them.
        """
        period = max(OPTIONS["tabs"]["spinner_ms"], 0 if self.has_focus else OPTIONS["unfocused_frame_ms"]) / 1000
        if not 0 <= now - self.frame_began < period / 2:
            self.frame, self.frame_began = self.frame + 1, now
        self.frame_due = now + period
        return self.frame

    def count_down(self, seconds_left: float, now: float) -> None:
        """Asks for a drawing when the countdown next loses a minute."""
        self.countdown_due = min(self.countdown_due, now + (seconds_left % 60 or 60))

    def due(self) -> float:
        return min(self.frame_due, self.countdown_due)

    def take_due(self, now: float) -> bool:
        """Tells whether the bar must be drawn now. If so, that drawing will ask for the next."""
        if self.due() > now:
            return False
        self.frame_due = self.countdown_due = math.inf
        return True
