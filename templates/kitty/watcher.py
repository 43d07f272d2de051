"""What kitty calls, and what a user's own tab_bar.py can."""

from __future__ import annotations

import sys
import time
import types
from typing import Any

from kitty.fast_data_types import get_boss

from .bindings import bind_keys
from .colors import color_on
from .glue import Glue
from .options import OPTIONS
from .titles import decorate_tab_bars


def glyph(tab: Any) -> str:
    """The glyph, caption and chips of the tab that draw_tab was given; empty if it has none."""
    return GLUE.badge(get_boss().tab_for_id(tab.tab_id), time.time()).text()


def color(draw_data: Any, tab: Any) -> int:
    """The colour of that glyph as 0xRRGGBB, readable on the tab."""
    pieces = GLUE.badge(get_boss().tab_for_id(tab.tab_id), time.time()).pieces
    rgb = color_on(pieces[0][1], draw_data.tab_bg(tab)) if pieces else None
    return int(draw_data.tab_fg(tab)) if rgb is None else rgb


def on_set_user_var(_boss: Any, window: Any, data: dict[str, Any]) -> None:
    if IS_FIRST_COPY:
        GLUE.on_variable(window, data["key"], data["value"] or "")


def on_title_change(_boss: Any, window: Any, _data: dict[str, Any]) -> None:
    GLUE.rename(window)


def on_resize(boss: Any, window: Any, _data: dict[str, Any]) -> None:
    """kitty 0.31 has the two events above but never loads them from a file. This one comes for every new window."""
    if on_set_user_var not in window.watchers.on_set_user_var:
        window.watchers.on_set_user_var.append(on_set_user_var)
        window.watchers.on_title_change.append(on_title_change)
        for key, value in list(window.user_vars.items()):
            on_set_user_var(boss, window, {"key": key, "value": value})


def on_focus_change(_boss: Any, _window: Any, _data: dict[str, Any]) -> None:
    if GLUE.board.panes:
        GLUE.refresh_soon()


on_close = on_focus_change


def start() -> None:
    module = sys.modules["aw"] = types.ModuleType("aw")
    vars(module).update(glyph=glyph, color=color)
    if OPTIONS["tabs"]["enabled"]:
        decorate_tab_bars(GLUE)
    bind_keys(get_boss(), GLUE)


GLUE = Glue()
# A second copy, under another file name, would draw and notify twice.
IS_FIRST_COPY = "aw" not in sys.modules
if IS_FIRST_COPY:
    start()
