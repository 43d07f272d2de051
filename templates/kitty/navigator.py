"""The actions of the jump, deck and unread keys, and of `aw focus`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any

from kitty import fast_data_types as native
from kitty.fast_data_types import get_boss

from .alarm import Alarm
from .board import Board
from .deck import Tour, align, by_need, deck_cells
from .journal import claim_focus, confirm_focus
from .notices import refusal
from .options import OPTIONS
from .records import Record
from .sway import sway_focus, sway_mark
from .system import show_on_desktop, spawn
from .tmux import tmux_enter
from .windows import activate, focused_window

# A window that has not got the focus after this long has been refused it.
FOCUS_WAIT_S = 1


class Navigator:
    def __init__(self, board: Board, refresh: Callable[[], None]) -> None:
        self.board, self.refresh = board, refresh
        self.tour = Tour()
        self.destination: Record | None = None  # It is set until its window has got the focus.
        self.focus_request: tuple[int, str] | None = None  # This is the window and the token of an `aw focus`, likewise.
        self.marked_window = 0
        self.refusal_alarm = Alarm(self._report_refusal)

    def jump(self, pane: Any) -> None:
        self._go_to(self.tour.next(self.board, pane.id, time.time()))

    def unread(self, pane: Any) -> None:
        self.board.mark_unread(pane.id, time.time())
        self.refresh()

    def deck(self, pane: Any) -> None:
        now = time.time()
        records = by_need(self.board, now)
        rows = align([deck_cells(self.board, record, os.path.expanduser("~"), now) for record in records], native.wcswidth)
        # kitty's picker puts a key before each row. It would take the tail of a wrapped row for another row, and it cannot scroll.
        columns, lines = max(1, pane.screen.columns - 4), max(1, pane.screen.lines - 3)
        rows = [row[: native.truncate_point_for_length(row, columns)] for row in rows or [OPTIONS["empty_deck"]]]
        title = "Agents" if len(rows) <= lines else f"Agents ({len(rows) - lines} more do not fit)"
        get_boss().choose_entry(title, list(enumerate(rows[:lines])), lambda i: self._go_to(dict(enumerate(records)).get(i)))

    def focus(self, pane: Any, token: str) -> None:
        if claim_focus(token):
            self.focus_request = pane.os_window_id, token
            activate(pane)
            self.check_arrival()

    def follow_focus(self) -> None:
        if focused_window() not in (0, self.marked_window):
            self.marked_window = focused_window()
            spawn(sway_mark(self.marked_window))
        self.check_arrival()

    def check_arrival(self) -> None:
        if self.focus_request and self.focus_request[0] == focused_window():
            confirm_focus(self.focus_request[1])
            self.focus_request = None
        pane = self.destination and get_boss().window_id_map.get(self.destination.pane)
        if self.destination and (not pane or pane.os_window_id == focused_window()):
            self.destination = None
            self.refusal_alarm.cancel()
            self.tour.arrive()

    def _go_to(self, record: Record | None) -> None:
        pane = record and get_boss().window_id_map.get(record.pane)
        if record and pane:
            spawn(tmux_enter(record, self.board.host_names))
            self.destination = record
            self.refusal_alarm.set(time.time() + FOCUS_WAIT_S)
            activate(pane)
            self.check_arrival()
            if self.destination:
                spawn(sway_focus(pane.os_window_id))

    def _report_refusal(self) -> None:
        self.check_arrival()
        if self.destination:
            show_on_desktop(refusal(self.destination))
