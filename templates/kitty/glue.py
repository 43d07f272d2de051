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
from .bell import Bell
from .board import Board
from .connection import Context
from .desktop import send, show_on_desktop, take_off_desktop
from .features import feature
from .handover import carry_over
from .journal import Journal
from .listing import Listing
from .messenger import Messenger
from .navigator import Navigator
from .options import OPTIONS
from .report import Report
from .requests import Requests
from .summary import summary_of
from .system import WakeLock
from .text import one_line
from .title_text import agent_title
from .windows import focused_window, foreground_program, is_alternate, looked_at, redraw, working_folder


class Glue:
    """The methods whose names begin with on_ take kitty's events.

    After an upgrade the code of an older release calls them, and `digest`, `write_report`, `board` and `stop`, so those names must stay.
    """

    def __init__(self, board: Board, glue_file: str) -> None:
        self.board, self.digest = board, OPTIONS["digest"]
        self.journal = Journal()
        self.report = Report(glue_file)
        self.wake_lock = WakeLock()
        self.messenger = Messenger(board)
        self.navigator = Navigator(board, self.messenger, self.refresh_soon)
        self.requests = Requests(board, self.navigator.journey, self.refresh_and_list)
        self.listing = Listing(board, self.navigator.overlay, Bell(self.requests.serve_soon))
        self.last_summary: str | None = None  # It stays None unless the user's own bar draws the summary.
        self.animations: dict[int, Animation] = defaultdict(Animation)
        self.refresh_alarm = Alarm(self.refresh)
        self.animation_alarm = Alarm(self.animate)
        self.bound_keys: Callable[[], list[str]] = list
        # What a replaced copy has wrapped around kitty's functions stays there, and only passes the calls on.
        self.is_replaced = False

    def stop(self) -> None:
        self.is_replaced = True
        for alarm in (self.refresh_alarm, self.animation_alarm):
            alarm.cancel()
        for part in (self.messenger, self.navigator.journey, self.listing, self.requests):
            part.alarm.cancel()
        self.listing.bell.take_down()
        self.navigator.overlay.close()
        self.wake_lock.hold(False)
        self.report.close()

    def on_set_user_var(self, pane: Any, data: dict[str, Any]) -> None:
        name, value = data["key"], data["value"] or ""
        if name in OPTIONS["variables"]:
            if name == "aw_state":
                self.board.learn_host_name(socket.gethostname())
            self.board.set(pane.id, name, value, self._context(pane, name, value), time.time())
            self.navigator.journey.check()
            self.on_title_change(pane, {})
            redraw([pane.os_window_id])
            self.refresh_soon()
        elif name == "aw_notice_test" and value:
            self.board.test_notification(pane.id, time.time())
            self.refresh_soon()
        elif name == "aw_focus":
            self.navigator.focus(pane, value)
        elif name == "aw_deck":
            self.navigator.overlay.on_exit(pane, value)
        elif name == "aw_report" and value:
            self.report.question = one_line(value, 64)
            self.write_report()

    def _context(self, pane: Any, name: str, value: str) -> Context:
        """Asks only for what the variable needs."""
        context = Context(self.board.host_names)
        if name == "aw_state" or name == "attention" and value:
            context.program, context.is_alternate = foreground_program(pane), is_alternate(pane.id)
        if name == "attention" and value:
            context.folder = working_folder(pane)
        return context

    def on_resize(self, pane: Any) -> None:
        if pane.tab_id in self.listing.headings:
            self.refresh_soon()

    def on_banner_click(self, record: Any) -> None:
        self.navigator.journey.go_to(carry_over(record))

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
        self.listing.notice(pane.tabref())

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
        board, now, before = self.board, time.time(), self.board.outline()
        board.panes = {i: pane for i, pane in board.panes.items() if i in get_boss().window_id_map}
        # Our own new entries are written first, so that older lines of the journal cannot undo them.
        self._write_journal(now)
        for line in self.journal.read_new():
            board.marks.learn(line, now)
        board.update(looked_at(self.navigator.overlay.pane), now)
        self.refresh_alarm.set(board.deadline)
        summary = None if self.last_summary is None else self.summary()
        if board.outline() != before or summary != self.last_summary:
            self.last_summary = summary
            redraw(list(get_boss().os_window_map))
        self._resume_spinner()
        self._write_journal(now)
        self.listing.update()
        self.wake_lock.hold(OPTIONS["keep_awake"] and board.is_busy())
        self.messenger.send_due()
        while board.notifications:
            send(board.notifications.pop(0))
        while board.advice:
            show_on_desktop(board.advice.pop(0))
        while board.banners.withdrawn:
            take_off_desktop(board.banners.withdrawn.pop(0))

    def refresh_and_list(self) -> None:
        """Whoever has asked for a change finds it in the listing as soon as they have the answer."""
        self.refresh()
        self.listing.write()

    def _write_journal(self, now: float) -> None:
        entries, self.board.entries = self.board.entries, []
        if entries:
            self.journal.write(entries, now)
        self.messenger.tell(entries)

    def _resume_spinner(self) -> None:
        """Brings a spinner back to its full pace as soon as its window gets the focus."""
        window_id = focused_window()
        animation = self.animations.get(window_id)
        if animation and not animation.has_focus and animation.frame_due < math.inf:
            redraw([window_id])

    def badge(self, tab: Any, ignored_variables: Container[str] = ()) -> Badge:
        records = [record for record in self.board.listed([pane.id for pane in tab]) if record.variable not in ignored_variables]
        self.listing.notice(tab)
        animation = self.animations[tab.os_window_id]
        animation.has_focus = tab.os_window_id == focused_window()
        badge = badge_of(records, animation, time.time())
        # A timer that rings too early only sets the next one, so it is not moved at each drawing.
        self.animation_alarm.no_later_than(animation.due())
        return badge

    def summary(self) -> str:
        self.last_summary = self.last_summary or ""
        return summary_of(self.board.listed([i for i in self.board.panes if i in get_boss().window_id_map]))

    def animate(self) -> None:
        now = time.time()
        redraw([window_id for window_id, animation in self.animations.items() if animation.take_due(now)])
        self.animation_alarm.set(min((animation.due() for animation in self.animations.values()), default=math.inf))
