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

from .badge import Badge, without_echo
from .colors import color_on
from .glue import Glue

TRUE_COLOR = 2  # the low byte of a cell's colour


class Title(str):
    """Brings the badge to a template that takes the title apart, or leaves it out."""

    badge = ""


def with_badge(draw_data: Any, tab: Any, badge: str) -> tuple[Any, Any]:
    field = "active_title_template" if tab.is_active and draw_data.active_title_template is not None else "title_template"
    template = getattr(draw_data, field)
    if "{title}" in template:
        return draw_data, tab._replace(title=f"{badge} {tab.title}")
    carrier = Title(tab.title)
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


def draw_tab(draw: Any, badges: dict[int, Badge], draw_data: Any, screen: Any, tab: Any, before: int, *rest: Any) -> Any:
    badge = badges[tab.tab_id]
    if not badge.pieces:
        return draw(draw_data, screen, tab, before, *rest)
    badge = without_echo(badge, tab.title)
    data, decorated = with_badge(draw_data, tab, badge.text())
    row = screen.cursor.y
    end = draw(data, screen, decorated, before, *rest)
    if not rest[-1].for_layout:
        colorize(screen.line(row), range(before, min(screen.cursor.x, screen.columns)), badge, draw_data.tab_bg(tab))
    return end


def badges_of(glue: Glue, os_window_id: int, data: Any) -> dict[int, Badge]:
    now = time.time()
    tabs = {tab.id: tab for tab in get_boss().os_window_map.get(os_window_id) or ()}
    return {entry.tab_id: glue.badge(tabs.get(entry.tab_id), now) for entry in data}


@functools.lru_cache(maxsize=16)
def report_once(problem: str) -> None:
    log_error(f"aw: cannot draw in this kitty's tab bar: {problem}")


def decorate_tab_bars(glue: Glue) -> None:
    plain_update = TabBar.update

    def update(bar: Any, data: Any, *args: Any, **kwargs: Any) -> Any:
        draw = getattr(bar, "draw_func", None)
        try:
            bar.draw_func = functools.partial(draw_tab, draw, badges_of(glue, bar.os_window_id, data))
            return plain_update(bar, data, *args, **kwargs)
        except Exception as error:  # noqa: BLE001
            # These are internals of kitty: if they change, the bar is drawn without glyphs.
            report_once(repr(error))
        finally:
            bar.draw_func = draw
        return plain_update(bar, data, *args, **kwargs)

    TabBar.update = update
