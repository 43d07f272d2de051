"""Takes the user to a record's own pane, and says so if it cannot."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

from kitty.fast_data_types import get_boss

from .alarm import Alarm
from .board import Board
from .messenger import Messenger
from .notices import Notification, departure, refusal, whereabouts
from .options import OPTIONS
from .overlay import Overlay
from .records import Record
from .sway import sway_focus
from .system import spawn
from .tmux import tmux_enter
from .tour import Tour
from .windows import activate, focused_window

# A window that has not got the focus after this long has been refused it.
FOCUS_WAIT_S = 1
# A popup in tmux swallows a private key, so after the first of these times a command is tried. After the second, aw gives up.
KEY_WAIT_S, TMUX_WAIT_S = 1, 2


class Journey:
    def __init__(self, board: Board, messenger: Messenger, tour: Tour, overlay: Overlay, refresh: Callable[[], None]) -> None:
        self.board, self.messenger, self.tour, self.overlay, self.refresh = board, messenger, tour, overlay, refresh
        self.on_end: Callable[[str], None] | None = None
        self.destination: Record | None = None
        self.awaits_window = self.awaits_tmux = False
        self.is_overdue = False  # A banner says that the user has not arrived. It goes if they still do.
        # These are the moments at which to report a refusal, to try tmux's command, and to give up on tmux.
        self.refusal_due = self.command_due = self.failure_due = math.inf
        self.alarm = Alarm(self.check)

    def go_to(self, listed: Record, on_end: Callable[[str], None] | None = None) -> bool:
        """Tells whether a private key was sent. The record may be from an old list or banner.

        on_end is called once: with "" when the user has arrived, or with the reason why they have not.
        """
        self._end("overtaken")
        self.is_overdue, self.on_end = False, on_end
        self.board.withdraw_advice()
        self.refresh()
        record, now = self.board.current(listed), time.time()
        pane = record and get_boss().window_id_map.get(record.pane)
        if not record or not pane:
            if listed.server:
                self.board.advise(departure(listed))
            self._end("gone")
            return False
        self.destination, self.awaits_window, self.awaits_tmux = record, True, bool(record.server)
        self.refusal_due, self.command_due, self.failure_due = now + FOCUS_WAIT_S, math.inf, now + TMUX_WAIT_S
        self.overlay.give_way_to(pane)
        activate(pane)
        by_key = self.messenger.press(record.pane, record.key)
        if by_key:
            self.command_due = now + KEY_WAIT_S
        elif command := tmux_enter(record, self.board.host_names):
            spawn(command)
        elif record.server and self.board.pane(record.pane).inner_panes_in_use() != [record.inner]:
            self._advise(whereabouts(record))
            self._end("tmux")
            self.failure_due = math.inf
        self.check()
        if self.awaits_window:
            spawn(sway_focus(pane.os_window_id))
        return by_key

    def check(self) -> None:
        record, now = self.destination, time.time()
        if not record:
            return
        pane = get_boss().window_id_map.get(record.pane)
        if self.awaits_window and (not pane or pane.os_window_id == focused_window()):
            self.awaits_window, self.tour.origin = False, None
        if self.awaits_tmux and (not pane or self.board.pane(record.pane).has_arrived(record.inner)):
            self.awaits_tmux = self.tour.awaits_tmux = False
        if not self.awaits_window and not self.awaits_tmux:
            self._end("" if pane else "closed")
        if self.is_overdue and not self.awaits_window and not self.awaits_tmux:
            self.is_overdue = False
            self.board.withdraw_advice()
            self.refresh()
        if self.awaits_window and now >= self.refusal_due:
            self.refusal_due, self.is_overdue = math.inf, True
            self._advise(refusal(record))
            self._end("window")
        if self.awaits_tmux and now >= self.command_due:
            self.command_due = math.inf
            spawn(tmux_enter(record, self.board.host_names))
        if self.awaits_tmux and now >= self.failure_due:
            self.failure_due, self.is_overdue = math.inf, True
            self.tour.fall_short(record)
            self._advise(whereabouts(record))
            self._end("tmux")
        window_due = self.refusal_due if self.awaits_window else math.inf
        self.alarm.set(min(window_due, self.command_due, self.failure_due) if self.awaits_tmux else window_due)

    def _end(self, failure: str) -> None:
        on_end, self.on_end = self.on_end, None
        if on_end:
            on_end(failure and OPTIONS["refusals"][failure])

    def _advise(self, advice: Notification) -> None:
        self.board.advise(advice)
        self.refresh()
