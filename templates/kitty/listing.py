"""Keeps a file that lists the tabs and their records, for `aw top` and `aw list --all`. docs/listings.md describes it."""

from __future__ import annotations

import json
import math
import os
import time
from typing import Any

from kitty import fast_data_types as native
from kitty.fast_data_types import get_boss

from .alarm import Alarm
from .bell import Bell
from .board import Board
from .deck import began
from .features import feature
from .journal import open_private
from .options import OPTIONS
from .overlay import Overlay
from .records import Record
from .runtime import check_runtime_folder, runtime_path
from .text import one_line
from .title_text import tab_title

# A change is written at once, but only this many in this time. The rest are written together when it is over.
MAX_BURST, BURST_S = 10, 0.5
# A change of titles alone waits until the file is this old, since a title may be animated.
TITLE_GAP_S = 2


def listed_record(board: Board, record: Record, now: float) -> dict[str, Any]:
    mark = board.marks.of(record, now)
    fields = {name: getattr(record, name) for name in OPTIONS["listed_fields"]}
    fields.update(since=int(began(board, record, now)), worked=int(record.worked), seen=mark.seen, unread=mark.unread)
    if record.server:
        fields["tmux"] = {"host": record.server.host, "socket": record.server.socket, "session": record.session, "pane": record.inner}
    return {name: value for name, value in fields.items() if value}


def area_of(pane: Any) -> dict[str, int]:
    """The corner is counted from that of the window, in whole cells."""
    place, (cell_width, cell_height) = pane.geometry, native.cell_size_for_window(pane.os_window_id)
    return {"left": place.left // max(cell_width, 1), "top": place.top // max(cell_height, 1), "width": place.xnum, "height": place.ynum}


class Listing:
    def __init__(self, board: Board, overlay: Overlay, bell: Bell) -> None:
        self.board, self.overlay, self.bell = board, overlay, bell
        self.text = ""
        self.written = self.burst_began = -math.inf
        self.burst_writes = 0
        self.headings: dict[int, tuple[int, str]] = {}  # These are the number and the title of each tab in the file.
        self.alarm = Alarm(self.write)

    def update(self) -> None:
        now = time.time()
        if now - self.burst_began > BURST_S or now < self.burst_began:
            self.burst_began, self.burst_writes = now, 0
        if self.burst_writes >= MAX_BURST:
            self.alarm.no_later_than(self.burst_began + BURST_S)
        else:
            self.write()

    def notice(self, tab: Any) -> None:
        """Takes a tab whose title or place may have changed. It is cheap, since each drawing of the bar calls it."""
        if tab and tab.id in self.headings:
            with feature("listing the panes"):
                if self._heading(tab) != self.headings[tab.id]:
                    self.alarm.no_later_than(max(time.time(), self.written + TITLE_GAP_S))

    @feature("listing the panes")
    def write(self) -> None:
        self.alarm.cancel()
        now = time.time()
        tabs = [tab for manager in get_boss().all_tab_managers for tab in manager if self.board.listed([pane.id for pane in tab])]
        self.headings = {tab.id: self._heading(tab) for tab in tabs}
        text = json.dumps({"home": os.path.expanduser("~"), "tabs": [self._listed_tab(tab, now) for tab in tabs]})
        if text == self.text and os.path.exists(runtime_path("json")):
            return
        check_runtime_folder()
        self.bell.hang()
        with open(runtime_path("new"), "w", opener=open_private) as file:
            file.write(text)
        os.replace(runtime_path("new"), runtime_path("json"))
        self.text, self.written, self.burst_writes = text, now, self.burst_writes + 1

    def _heading(self, tab: Any) -> tuple[int, str]:
        pane = self.overlay.under(tab.active_window)
        title = tab.name or (tab_title(pane.title, self.board.shown([pane.id])) if pane else "")
        return list(get_boss().os_window_map[tab.os_window_id]).index(tab) + 1, one_line(title, 64)

    def _listed_tab(self, tab: Any, now: float) -> dict[str, Any]:
        panes = [
            {"id": str(pane.id), **area_of(pane), "records": [listed_record(self.board, r, now) for r in self.board.listed([pane.id])]}
            for pane in tab
            if pane is not self.overlay.pane
        ]
        number, title = self.headings[tab.id]
        return {"id": str(tab.id), "number": number, "title": title, "panes": panes}
