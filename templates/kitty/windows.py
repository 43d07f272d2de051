"""kitty's windows, in the glue's terms: what kitty calls a window is a pane, and what it calls an OS window is a window."""

from __future__ import annotations

import contextlib
import os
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


def looked_at(deck: Any) -> list[int]:
    """The deck's pane hides all others of its tab."""
    manager = get_boss().os_window_map.get(focused_window())
    tab = manager.active_tab if manager is not None else None
    if tab is None or tab.active_window in (None, deck):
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


def list_panes() -> list[dict[str, str]]:
    tabs = [(number, tab) for manager in get_boss().all_tab_managers for number, tab in enumerate(manager, 1)]
    return [{"pane": str(pane.id), "where": str(number), "title": pane.title} for number, tab in tabs for pane in tab]


def open_behind(pane: Any, argv: list[str], split: bool) -> None:
    """Runs a program in a new tab, or beside a pane. The focus is back before kitty reads another key.

    kitty's own keep-focus would also raise its window over the program that the user is in.
    """
    from kitty.tabs import SpecialWindow

    tab = pane.tabref()
    if split:
        active = tab.active_window
        tab.new_window(cmd=argv, location="after")
        tab.set_active_window(active)
        return
    manager = tab.tab_manager_ref()
    shown, history = manager.active_tab, list(manager.active_tab_history)
    manager.new_tab(special_window=SpecialWindow(argv))
    manager.set_active_tab(shown)
    manager.active_tab_history.clear()
    manager.active_tab_history.extend(history)


def is_alternate(pane_id: int) -> bool:
    pane = get_boss().window_id_map.get(pane_id)
    with feature("talking to tmux"):
        return bool(pane and pane.screen.is_using_alternate_linebuf())
    return False


@feature("talking to tmux")
def type_into(pane_id: int, text: str) -> None:
    """It neither scrolls the pane nor marks the text as a paste."""
    get_boss().window_id_map[pane_id].write_to_child(text)


def foreground_program(pane: Any) -> str:
    """This asks for one process, where kitty's own functions would read all that the machine has."""
    with feature("finding a pane's program"), contextlib.suppress(OSError, IndexError):
        child = pane.child
        return str(os.path.basename(child.cmdline_of_pid(os.tcgetpgrp(child.child_fd))[0])) if child.child_fd else ""
    return ""


def working_folder(pane: Any) -> str:
    with feature("finding a pane's folder"):
        from kitty.utils import path_from_osc7_url

        reported = pane.screen.last_reported_cwd
        return str(reported and path_from_osc7_url(reported) or pane.cwd_of_child or "")
    return ""
