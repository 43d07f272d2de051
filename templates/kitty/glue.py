"""Joins the board to kitty's windows."""

from __future__ import annotations

import os
import socket
import time
from typing import Any

from kitty import fast_data_types as native
from kitty.fast_data_types import get_boss

from .alarm import Alarm
from .badge import Badge, agent_title, roll_up
from .board import Board
from .deck import Tour, align, by_need, deck_cells
from .journal import Journal, claim_focus
from .options import OPTIONS
from .records import Record
from .system import WakeLock, send, spawn
from .tmux import tmux_enter, tmux_tell


def looked_at() -> list[int]:
    manager = get_boss().os_window_map.get(native.current_focused_os_window_id())
    tab = manager.active_tab if manager is not None else None
    if tab is None or tab.active_window is None:
        return []
    return [window.id for window in tab] if OPTIONS["seen"]["scope"] == "tab" else [tab.active_window.id]


def redraw() -> None:
    for manager in get_boss().all_tab_managers:
        manager.mark_tab_bar_dirty()
    native.wakeup_main_loop()


class Glue:
    def __init__(self) -> None:
        self.board = Board(socket.gethostname())
        self.journal = Journal()
        self.tour = Tour()
        self.renamed: dict[int, tuple[str, str]] = {}  # by window: the title it had, and the one it was given
        self.wake_lock = WakeLock()
        self.update_alarm = Alarm(self.refresh)
        # Only drawing sets this one, so it stops when no bar shows anything that moves.
        self.frame_alarm = Alarm(redraw)

    def on_variable(self, window: Any, name: str, value: str) -> None:
        if name == "aw_focus" and claim_focus(value):
            get_boss().set_active_window(window, switch_os_window_if_needed=True)
        elif name == "aw_notice_test" and value:
            self.board.test_notice(window.id, time.time())
        elif name in OPTIONS["variables"]:
            self.board.set(window.id, name, value, time.time())
            self.rename(window)
        else:
            return
        self.refresh_soon()

    def rename(self, window: Any) -> None:
        """Changes the title that the program gave, so one that the user gave stays."""
        original, given = self.renamed.pop(window.id, ("", None))
        if window.child_title != given:
            original = window.child_title
        title = agent_title(original, self.board.shown([window.id]))
        if title != original:
            self.renamed[window.id] = original, title
        if title != window.child_title:
            window.child_title = title
            window.title_updated()

    def refresh_soon(self) -> None:
        """A burst of events costs one refresh, and a closing window is gone by then."""
        self.update_alarm.no_later_than(time.time())

    def refresh(self) -> None:
        board, now = self.board, time.time()
        board.panes = {i: pane for i, pane in board.panes.items() if i in get_boss().window_id_map}
        self.renamed = {i: titles for i, titles in self.renamed.items() if i in board.panes}
        # Notes made since the last refresh come after the lines that are read now.
        self._write_notes(now)
        for note in self.journal.read_new():
            board.marks.learn(note, now)
        board.update(looked_at(), now)
        self.update_alarm.set(board.deadline)
        redraw()
        self._write_notes(now)
        self.wake_lock.hold(OPTIONS["keep_awake"] and board.is_busy())
        while board.notices:
            send(board.notices.pop(0))

    def _write_notes(self, now: float) -> None:
        notes, self.board.notes = self.board.notes, []
        if notes:
            self.journal.write(notes, now)
        for note in notes:
            spawn(tmux_tell(note.record, note.event, self.board.local_host))

    def badge(self, tab: Any, now: float) -> Badge:
        badge = roll_up(self.board.shown([] if tab is None else [window.id for window in tab]), now)
        self.frame_alarm.no_later_than(badge.changes_at)
        return badge

    def go_to(self, record: Record | None) -> None:
        window = get_boss().window_id_map.get(record.pane) if record else None
        if record and window:
            spawn(tmux_enter(record, self.board.local_host))
            get_boss().set_active_window(window, switch_os_window_if_needed=True)

    def jump(self, window: Any) -> None:
        self.go_to(self.tour.next(self.board, window.id, time.time()))

    def unread(self, window: Any) -> None:
        self.board.mark_unread(window.id, time.time())
        self.refresh_soon()

    def deck(self, window: Any) -> None:
        now = time.time()
        records = by_need(self.board, now)
        rows = align([deck_cells(self.board, record, os.path.expanduser("~"), now) for record in records], native.wcswidth)
        # The picker puts a key before each row, and would take a wrapped row's tail for a row.
        room = max(1, window.screen.columns - 4)
        rows = [row[: native.truncate_point_for_length(row, room)] for row in rows or [OPTIONS["empty_deck"]]]
        # Nor does it scroll.
        fit = max(1, window.screen.lines - 3)
        title = "Agents" if len(rows) <= fit else f"Agents ({len(rows) - fit} more do not fit)"
        get_boss().choose_entry(title, list(enumerate(rows[:fit])), lambda i: self.go_to(None if i is None or not records else records[i]))
