"""kitty's windows, in the glue's terms: what kitty calls a window is a pane, and what it calls an OS window is a window."""

from __future__ import annotations

from typing import Any

from kitty import fast_data_types as native
from kitty.fast_data_types import get_boss

from .features import feature
from .options import OPTIONS


def focused_window() -> int:
    """Returns 0 if another program has the focus."""
    with feature("finding the focus"):
        return int(native.current_focused_os_window_id())
    return 0


def looked_at() -> list[int]:
    manager = get_boss().os_window_map.get(focused_window())
    tab = manager.active_tab if manager is not None else None
    if tab is None or tab.active_window is None:
        return []
    return [pane.id for pane in tab] if OPTIONS["seen"]["scope"] == "tab" else [tab.active_window.id]


def redraw(window_ids: list[int]) -> None:
    with feature("redrawing the tab bar"):
        for window_id in window_ids:
            if window_id in get_boss().os_window_map:
                get_boss().os_window_map[window_id].mark_tab_bar_dirty()
        if window_ids:
            native.wakeup_main_loop()


def activate(pane: Any) -> None:
    """Selects the pane and its tab, and asks the desktop for its window. The desktop may refuse."""
    get_boss().set_active_window(pane, switch_os_window_if_needed=True)
