"""Joins the board to kitty's events."""

from __future__ import annotations

import math
import socket
import time
from collections import defaultdict
from collections.abc import Callable, Container
from typing import Any

from kitty.fast_data_types import get_boss

from .alarm import Alarm
from .animation import Animation
from .badge import Badge, badge_of
from .board import Board
from .features import feature
from .journal import Journal
from .navigator import Navigator
from .options import OPTIONS
from .report import Report
from .system import WakeLock, send, spawn
from .text import one_line
from .title_text import agent_title
from .tmux import tmux_tell
from .windows import focused_window, looked_at, redraw


class Glue:
    """The methods whose names begin with on_ take kitty's events.

    After an upgrade the code of an older release calls them, and `digest`, `write_report`, `board` and `stop`, so those names must stay.
    """

    def __init__(self, board: Board, glue_file: str) -> None:
        self.board, self.digest = board, OPTIONS["digest"]
        self.journal = Journal()
        self.report = Report(glue_file)
        self.wake_lock = WakeLock()
        self.navigator = Navigator(board, self.refresh_soon)
        self.animations: dict[int, Animation] = defaultdict(Animation)
        self.refresh_alarm = Alarm(self.refresh)
        self.animation_alarm = Alarm(self.animate)
        self.bound_keys: Callable[[], list[str]] = list
        # What a replaced copy has wrapped around kitty's functions stays there, and only passes the calls on.
        self.is_replaced = False

    def stop(self) -> None:
        self.is_replaced = True
        for alarm in (self.refresh_alarm, self.animation_alarm, self.navigator.refusal_alarm):
            alarm.cancel()
        self.wake_lock.hold(False)
        self.report.close()

    def on_set_user_var(self, pane: Any, data: dict[str, Any]) -> None:
        name, value = data["key"], data["value"] or ""
        if name in OPTIONS["variables"]:
            if name == "aw_state":
                self.board.learn_host_name(socket.gethostname())
            self.board.set(pane.id, name, value, time.time())
            self.on_title_change(pane, {})
            redraw([pane.os_window_id])
            self.refresh_soon()
        elif name == "aw_notice_test" and value:
            self.board.test_notification(pane.id, time.time())
            self.refresh_soon()
        elif name == "aw_focus":
            self.navigator.focus(pane, value)
        elif name == "aw_report" and value:
            self.report.question = one_line(value, 64)
            self.write_report()

    @feature("naming a pane after its agent")
    def on_title_change(self, pane: Any, _data: dict[str, Any]) -> None:
        """Only the title that the program gave is changed, so one that the user gave stays."""
        known = self.board.panes.get(pane.id)
        if known is None:
            return
        if pane.child_title != known.given_title:
            known.own_title = pane.child_title
        title = known.given_title = agent_title(known.own_title, self.board.shown([pane.id]))
        if title != pane.child_title:
            pane.child_title = title
            pane.title_updated()

    def on_focus_change(self, _pane: Any, _data: dict[str, Any]) -> None:
        self.navigator.follow_focus()
        if self.board.panes:
            self.refresh_soon()

    on_close = on_focus_change

    def write_report(self) -> None:
        bound = []
        with feature("reading keys"):
            bound = self.bound_keys()
        self.report.write(bound)

    def refresh_soon(self) -> None:
        """Waits for the event loop's next turn, so that a burst of events costs one refresh and a closing pane is gone."""
        self.refresh_alarm.no_later_than(time.time())

    def refresh(self) -> None:
        board, now, before = self.board, time.time(), self.board.summary()
        board.panes = {i: pane for i, pane in board.panes.items() if i in get_boss().window_id_map}
        # Our own new entries are written first, so that older lines of the journal cannot undo them.
        self._write_journal(now)
        for line in self.journal.read_new():
            board.marks.learn(line, now)
        board.update(looked_at(), now)
        self.refresh_alarm.set(board.deadline)
        if board.summary() != before:
            redraw(list(get_boss().os_window_map))
        self._resume_spinner()
        self._write_journal(now)
        self.wake_lock.hold(OPTIONS["keep_awake"] and board.is_busy())
        while board.notifications:
            send(board.notifications.pop(0))

    def _write_journal(self, now: float) -> None:
        entries, self.board.entries = self.board.entries, []
        if entries:
            self.journal.write(entries, now)
        for entry in entries:
            spawn(tmux_tell(entry.record, entry.event, self.board.host_names))

    def _resume_spinner(self) -> None:
        """Brings a spinner back to its full pace as soon as its window gets the focus."""
        window_id = focused_window()
        animation = self.animations.get(window_id)
        if animation and not animation.has_focus and animation.frame_due < math.inf:
            redraw([window_id])

    def badge(self, tab: Any, ignored_variables: Container[str] = ()) -> Badge:
        records = [record for record in self.board.shown([pane.id for pane in tab]) if record.variable not in ignored_variables]
        animation = self.animations[tab.os_window_id]
        animation.has_focus = tab.os_window_id == focused_window()
        badge = badge_of(records, animation, time.time())
        # A timer that rings too early only sets the next one, so it is not moved at each drawing.
        self.animation_alarm.no_later_than(animation.due())
        return badge

    def animate(self) -> None:
        now = time.time()
        redraw([window_id for window_id, animation in self.animations.items() if animation.take_due(now)])
        self.animation_alarm.set(min((animation.due() for animation in self.animations.values()), default=math.inf))
