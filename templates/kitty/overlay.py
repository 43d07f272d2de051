"""Opens `aw top` over a whole tab.

It runs in one of kitty's overlays, which covers one pane. While it is open, the tab's layout shows only that overlay, and
gives it all the room. The other panes are hidden but keep their sizes, so their programs notice nothing.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any

from kitty.fast_data_types import get_boss

from .features import feature
from .options import OPTIONS


def find_aw() -> str:
    """Returns "" if there is no aw beside this kitty."""
    deck = OPTIONS["deck"]
    folders = [*os.get_exec_path(), *deck["folders"]]
    paths = map(os.path.expanduser, [deck["program"], *(os.path.join(folder, "aw") for folder in folders)])
    return next((path for path in paths if os.path.isabs(path) and os.path.isfile(path) and os.access(path, os.X_OK)), "")


class Overlay:
    def __init__(self, on_failure: Callable[[Any], None]) -> None:
        self.on_failure = on_failure  # It gets the pane that was covered.
        self.pane: Any = None
        self.covered: Any = None
        self.layout: Any = None
        self.opened = 0.0

    def under(self, pane: Any) -> Any:
        """Returns the pane itself, or for the deck the one that it covers, which is None if that has closed."""
        return get_boss().window_id_map.get(self.covered.id) if pane and pane is self.pane else pane

    def open(self, covered: Any) -> bool:
        """Tells whether the deck has opened."""
        self.close()
        if program := find_aw():
            with feature("opening the deck"):
                tab, argv = covered.tabref(), ["/bin/sh", "-c", OPTIONS["scripts"]["deck"], "aw", program]
                with feature("covering a tab with the deck"):
                    self._cover(tab.current_layout)
                self.covered, self.opened = covered, time.time()
                home, env = os.path.expanduser("~"), {"AW_DECK_OVER": str(covered.id)}
                self.pane = tab.new_window(cmd=argv, cwd=home, env=env, overlay_for=covered.id, override_title="Agents")
                self.pane.actions_on_close.append(self._on_close)
        if not self.pane:
            self._uncover()
        return bool(self.pane)

    def close(self) -> None:
        """The panes are back when this returns, though kitty takes a moment to end the deck's process."""
        pane, self.pane = self.pane, None
        if pane:
            with feature("closing the deck"):
                self._uncover()
                get_boss().mark_window_for_close(pane)
                if tab := pane.tabref():
                    lower(tab, pane)

    def give_way_to(self, pane: Any) -> None:
        """A deck in another window stays until it has heard that the user has arrived, and then ends by itself."""
        if self.pane and self.pane.os_window_id == pane.os_window_id:
            self.close()

    def follow_focus(self) -> None:
        """The deck closes when the user goes to another pane of its window."""
        if self.pane:
            manager = get_boss().os_window_map.get(self.pane.os_window_id)
            if manager is None or manager.active_window is not self.pane:
                self.close()

    def on_exit(self, pane: Any, outcome: str) -> None:
        """Takes the variable that the deck's script sets when `aw top` has ended."""
        if pane is self.pane:
            covered, has_failed = self.under(pane), outcome == "failed" and time.time() - self.opened < OPTIONS["deck"]["start_s"]
            self.close()
            if has_failed and covered:
                self.on_failure(covered)

    def _on_close(self, pane: Any) -> None:
        """kitty lays the tab out again by itself."""
        if pane is self.pane:
            self.pane = None
            self._uncover()

    def _cover(self, layout: Any) -> None:
        from kitty.window_list import WindowGroup

        kittys_layout, fill_tab = layout.do_layout, layout.layout_single_window_group

        def do_layout(panes: Any) -> None:
            # The first call comes while the deck's pane is being made.
            if self.pane in (None, panes.active_window):
                group = WindowGroup()
                group.add_window(panes.active_window)
                fill_tab(group)
            else:
                kittys_layout(panes)

        self.layout = layout
        vars(layout).update(do_layout=do_layout, only_active_window_visible=True, needs_window_borders=False)

    def _uncover(self) -> None:
        layout, self.layout = self.layout, None
        for name in ("do_layout", "only_active_window_visible", "needs_window_borders") if layout else ():
            vars(layout).pop(name, None)


def lower(tab: Any, pane: Any) -> None:
    """Puts an overlay beneath the panes that it covers, so that those get the keys at once."""
    panes, before = tab.windows, tab.active_window
    group = panes.group_for_window(pane)
    if group:
        group.windows.sort(key=lambda other: other is not pane)
    if tab.active_window is not before:
        panes.notify_on_active_window_change(before, tab.active_window)
    tab.relayout()
