"""What kitty calls, and what a user's own tab_bar.py can call.

kitty runs a watcher's file only once. To take up new options, the running copy of the glue runs the file again and hands over
to the new copy. The module "aw" always holds the current copy, and the callbacks that kitty has kept pass their events on to it.
"""

from __future__ import annotations

import contextlib
import runpy
import socket
import sys
import types
from collections.abc import Callable
from typing import Any

from kitty.fast_data_types import get_boss

from .badge import Badge, badge_text, with_command
from .bindings import bind_keys
from .board import Board
from .colors import color_on
from .desktop import hear_clicks
from .features import feature
from .glue import Glue
from .handover import carry_over
from .options import OPTIONS
from .title_text import running_command
from .titles import decorate_tab_bars
from .windows import redraw

# If kitty.conf names a second file with this glue, that one must do nothing, or all would be drawn and sent twice.
IS_FIRST_COPY = "aw" not in sys.modules


def current_glue() -> Any:
    return sys.modules["aw"].glue


def whole_badge(drawn_tab: Any) -> Badge:
    glue, tab = current_glue(), get_boss().tab_for_id(drawn_tab.tab_id)
    return with_command(glue.badge(tab), running_command(glue.board.shown([pane.id for pane in tab]))) if tab else []


def glyph(tab: Any) -> str:
    """Returns the glyph, command name, chips and pointer of the tab that draw_tab was given, or "" if it has none."""
    return badge_text(whole_badge(tab))


def color(draw_data: Any, tab: Any) -> int:
    """Returns the colour of that glyph as 0xRRGGBB, made readable on the tab's background."""
    badge = whole_badge(tab)
    rgb = color_on(badge[0][1], draw_data.tab_bg(tab)) if badge else None
    return int(draw_data.tab_fg(tab)) if rgb is None else rgb


def summary() -> str:
    """Returns the counts of the whole terminal by state, such as "◆2 ●1", or "" if nothing works or needs the user."""
    return str(current_glue().summary())


def forward(event: str) -> Callable[[Any, Any, dict[str, Any]], None]:
    def callback(_boss: Any, pane: Any, data: dict[str, Any]) -> None:
        if IS_FIRST_COPY:
            getattr(current_glue(), event)(pane, data)

    return callback


on_set_user_var = forward("on_set_user_var")
on_title_change = forward("on_title_change")
on_focus_change = forward("on_focus_change")
on_close = forward("on_close")


@feature("watching panes that were open before")
def watch(pane: Any) -> None:
    """Gives a pane the callbacks that it lacks, and reads the variables that it has already."""
    has_missed_variables = on_set_user_var not in pane.watchers.on_set_user_var
    for event in ("on_set_user_var", "on_title_change", "on_focus_change", "on_close"):
        if globals()[event] not in getattr(pane.watchers, event):
            getattr(pane.watchers, event).append(globals()[event])
    for name in OPTIONS["variables"] if has_missed_variables else ():
        if pane.user_vars.get(name):
            on_set_user_var(get_boss(), pane, {"key": name, "value": pane.user_vars[name]})


def on_resize(_boss: Any, pane: Any, _data: dict[str, Any]) -> None:
    """kitty 0.31 does not load on_set_user_var and on_title_change from a file, but it sends this event for every new pane."""
    watch(pane)
    if IS_FIRST_COPY and hasattr(current_glue(), "on_resize"):  # An older release may have taken over.
        current_glue().on_resize(pane)


def reload_glue() -> None:
    glue = current_glue()
    with feature("loading the changed watcher"), contextlib.suppress(FileNotFoundError):
        with open(__file__, encoding="utf-8") as file:
            has_changed = glue.digest not in file.read()
        if has_changed:
            runpy.run_path(__file__, {"REPLACED_GLUE": glue}, "__kitty_watcher__")
    current_glue().write_report()


def reload_with_config(boss: Any) -> None:
    kittys_reload = boss.load_config_file

    def reload(*args: Any, **kwargs: Any) -> Any:
        try:
            return kittys_reload(*args, **kwargs)
        finally:
            reload_glue()

    boss.load_config_file = reload


def start(board: Board) -> None:
    glue = Glue(board, __file__)
    vars(sys.modules.setdefault("aw", types.ModuleType("aw"))).update(glue=glue, glyph=glyph, color=color, summary=summary)
    if OPTIONS["tabs"]["enabled"]:
        with feature("drawing the glyphs"):
            decorate_tab_bars(glue)
    with feature("following a click on a banner"):
        hear_clicks(get_boss())
    with feature("reading keys"):
        bind_keys(get_boss(), glue)
    glue.write_report()


def start_first() -> None:
    start(Board([socket.gethostname()]))
    with feature("taking up new options"):
        reload_with_config(get_boss())
    # There are panes already if the watcher was added to the config of a running kitty.
    for pane in list(get_boss().window_id_map.values()):
        watch(pane)
    current_glue().refresh_soon()  # That writes the listing, by which aw finds this kitty.


def take_over(old: Any) -> None:
    board = carry_over(old.board)
    old.stop()
    start(board)
    current_glue().refresh()
    redraw(list(get_boss().os_window_map))


if IS_FIRST_COPY:
    start_first()
elif "REPLACED_GLUE" in globals():
    take_over(globals()["REPLACED_GLUE"])
