"""The actions of the jump, deck and unread keys, and of `aw focus`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any

from kitty import fast_data_types as native
from kitty.fast_data_types import get_boss

from .board import Board
from .deck import align, by_need, deck_cells
from .journal import claim_focus, confirm_focus
from .journey import Journey
from .messenger import BACK_KEY, Messenger
from .options import OPTIONS
from .overlay import Overlay
from .records import Record
from .sway import sway_mark
from .system import spawn
from .tour import Tour
from .windows import activate, focused_window


class Navigator:
    def __init__(self, board: Board, messenger: Messenger, refresh: Callable[[], None]) -> None:
        self.board, self.messenger, self.refresh = board, messenger, refresh
        self.tour = Tour()
        self.overlay = Overlay(self.open_picker)
        self.journey = Journey(board, messenger, self.tour, self.overlay, refresh)
        self.focus_request: tuple[int, str] | None = None  # This is the window and the token of an `aw focus`, until it has the focus.
        self.marked_window = 0
        self.picker: Any = None

    def on_key(self, action: str, pane: Any) -> None:
        """Any of the keys closes the deck. The jump and unread keys then act on the pane that it covered."""
        if pane is self.overlay.pane:
            self.overlay.close()
            pane = None if action == "deck" else get_boss().active_window
        if pane:
            getattr(self, action)(pane)

    def jump(self, pane: Any) -> None:
        tour = self.tour
        if target := tour.next(self.board, pane.id, time.time()):
            by_key = self.journey.go_to(target)
            tour.has_left_by_key = tour.has_left_by_key or by_key and target.pane == tour.start
        elif tour.target:
            way_back = tour.way_back(self.board)
            self.journey.go_to(way_back or Record("idle", name=OPTIONS["tour_start"], pane=tour.start))
            if tour.has_left_by_key and not way_back:
                self.messenger.press(tour.start, BACK_KEY)
            tour.begin(0)

    def unread(self, pane: Any) -> None:
        self.board.mark_unread(pane.id, time.time())
        self.refresh()

    def deck(self, pane: Any) -> None:
        if self.picker and self.picker.id in get_boss().window_id_map:
            picker, self.picker = self.picker, None
            get_boss().mark_window_for_close(picker)
            if picker is pane:
                return
        if OPTIONS["deck"]["picker"] or not self.overlay.open(pane):
            self.open_picker(pane)

    def open_picker(self, pane: Any) -> None:
        now = time.time()
        records = by_need(self.board, now)
        rows = align([deck_cells(self.board, record, os.path.expanduser("~"), now) for record in records], native.wcswidth)
        # kitty's picker puts a key before each row. It would take the tail of a wrapped row for another row, and it cannot scroll.
        columns, lines = max(1, pane.screen.columns - 4), max(1, pane.screen.lines - 3)
        rows = [row[: native.truncate_point_for_length(row, columns)] for row in rows or [OPTIONS["empty_deck"]]]
        title = "Agents" if len(rows) <= lines else f"Agents ({len(rows) - lines} more do not fit)"

        def go_to_row(row: int | None) -> None:
            if row is not None and row < len(records):
                self.journey.go_to(records[row])

        self.picker = get_boss().choose_entry(title, list(enumerate(rows[:lines])), go_to_row)

    def focus(self, pane: Any, token: str) -> None:
        if claim_focus(token):
            self.focus_request = pane.os_window_id, token
            self.overlay.give_way_to(pane)
            activate(pane)
            self._confirm_focus()

    def follow_focus(self) -> None:
        if focused_window() not in (0, self.marked_window):
            self.marked_window = focused_window()
            spawn(sway_mark(self.marked_window))
        self._confirm_focus()
        self.overlay.follow_focus()
        self.journey.check()

    def _confirm_focus(self) -> None:
        if self.focus_request and self.focus_request[0] == focused_window():
            confirm_focus(self.focus_request[1])
            self.focus_request = None
