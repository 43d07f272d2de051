"""Adds badges to kitty's tab bar, whichever style or tab_bar.py draws it.

A title stays plain text, which any template can slice or measure; the cells are coloured once they are drawn.
"""

from __future__ import annotations

import functools
import time
from typing import Any

from kitty.fast_data_types import get_boss, wcswidth
from kitty.tab_bar import TabBar
from kitty.utils import log_error

from .badge import Badge, agent_title
from .colors import color_on
from .glue import Glue

TRUE_COLOR = 2  # the low byte of a cell's colour


class Title(str):
    """Brings the badge to a template that takes the title apart, or leaves it out."""

    badge = ""


def with_badge(draw_data: Any, tab: Any, title: str, badge: str) -> tuple[Any, Any]:
    field = "active_title_template" if tab.is_active and draw_data.active_title_template is not None else "title_template"
    template = getattr(draw_data, field)
    if "{title}" in template:
        return draw_data, tab._replace(title=f"{badge} {title}")
    carrier = Title(title)
    carrier.badge = badge
    return draw_data._replace(**{field: "{title.badge} " + template}), tab._replace(title=carrier)


def colorize(line: Any, cells: range, badge: Badge, tab_background: int) -> None:
    """Colours as much of the badge as a narrow tab has room for."""
    chars = [(char, look) for text, look in badge.pieces for char in text if wcswidth(char)]
    x = next((x for x in cells if chars and line[x].startswith(chars[0][0])), cells.stop)
    for char, look in chars:
        if x >= cells.stop or not line[x].startswith(char):
            return
        pen = line.cursor_from(x)
        rgb = color_on(look, pen.bg >> 8 if pen.bg & 255 == TRUE_COLOR else tab_background)
        width = wcswidth(line[x])
        if rgb is not None:
            pen.fg = rgb << 8 | TRUE_COLOR
            line.apply_cursor(pen, x, width)
        x += width


def draw_tab(draw: Any, dressed: dict[int, tuple[Badge, str]], draw_data: Any, screen: Any, tab: Any, before: int, *rest: Any) -> Any:
    if tab.tab_id not in dressed:
        return draw(draw_data, screen, tab, before, *rest)
    badge, title = dressed[tab.tab_id]
    data, decorated = with_badge(draw_data, tab, title, badge.text())
    row = screen.cursor.y
    end = draw(data, screen, decorated, before, *rest)
    if not rest[-1].for_layout:
        colorize(screen.line(row), range(before, min(screen.cursor.x, screen.columns)), badge, draw_data.tab_bg(tab))
    return end


def dress(glue: Glue, os_window_id: int, data: Any) -> dict[int, tuple[Badge, str]]:
    """The badge and the title of each tab that has something to show."""
    now, dressed = time.time(), {}
    tabs = {tab.id: tab for tab in get_boss().os_window_map.get(os_window_id) or ()}
    for entry in data:
        tab = tabs.get(entry.tab_id)
        badge = glue.badge(tab, now)
        if tab is not None and badge.pieces:
            active = [] if tab.name or tab.active_window is None else [tab.active_window.id]
            dressed[tab.id] = badge, agent_title(entry.title, glue.board.shown(active))
    return dressed


def decorate_tab_bars(glue: Glue) -> None:
    plain_update = TabBar.update

    def update(bar: Any, data: Any, *args: Any, **kwargs: Any) -> Any:
        draw = bar.draw_func
        try:
            bar.draw_func = functools.partial(draw_tab, draw, dress(glue, bar.os_window_id, data))
            return plain_update(bar, data, *args, **kwargs)
        except Exception as error:  # noqa: BLE001
            # These are internals of kitty: if they change, the bar is drawn without glyphs.
            TabBar.update, bar.draw_func = plain_update, draw
            log_error(f"aw: cannot draw in this kitty's tab bar: {error!r}")
            return plain_update(bar, data, *args, **kwargs)
        finally:
            bar.draw_func = draw

    TabBar.update = update
